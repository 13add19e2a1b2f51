import pytest

from oddsmith.course.library import load
from oddsmith.course.progress import Entry, Progress
from oddsmith.course.r_session import data_files, session, setup_lines, supplied_lines
from oddsmith.course.scope import Scope
from oddsmith.course.task_trial import example_faults, graded_in_r
from oddsmith.datasets.catalog import bundled, served, uploaded_original
from oddsmith.tables import read_file
from tests.conftest import program
from tests.lessons.studying import lesson

PRE_CLASS = lesson("pre-class")
SHARE = "mean(data$satisfied)"
PREDICT = "predict(linear_model, data.frame(distance = c(0, 1, 6)))"


def work(**code):
    return Progress(Entry.new("code", text, lesson="pre-class", step=s) for s, text in code.items())


def start(step_id, withheld=False, **code):
    return session(PRE_CLASS, PRE_CLASS.step(step_id), work(**code), served, withheld)


def supplied(step_id, withheld=False, **code):
    return supplied_lines(PRE_CLASS, PRE_CLASS.step(step_id), work(**code), served, withheld)


def outcomes(answers, withheld=False, sources=served, **code):
    steps = [(PRE_CLASS.step(step), text) for step, text in answers]
    graded = graded_in_r(program("Rscript"), PRE_CLASS, steps, sources, work(**code), withheld)
    return [verdict.mistake or verdict.outcome for verdict, _ in graded]


def test_the_data_has_the_handouts_names():
    assert setup_lines(PRE_CLASS, served) == [
        'airbnb.data <- read.csv("airbnb_logistic.csv")',
        'data <- read.csv("airline_satisfaction.csv")',
    ]
    assert data_files(PRE_CLASS, served)[0].aliases == ("airbnb_logistic_simulated.csv",)


def test_only_earlier_code_is_replayed_in_order():
    earlier = start("q3", q2="b <- 2", q1="a <- 1", q3="here", q4="later").earlier
    assert earlier[:2] == ("a <- 1", "b <- 2") and not {"here", "later"} & set(earlier)


def test_no_solution_leaves_the_server_while_they_are_withheld():
    code = {"q3": PREDICT, "q5": "logistic_model", "q7": SHARE, "q14": "test_df"}
    for step in PRE_CLASS.steps:
        found = start(step.id, True, **code)
        sent = " ".join([found.setup, found.note, *found.earlier, *supplied(step.id, True, **code)])
        assert not any(word in sent for word in ("lm(", "ifelse", "sample", "subset", "=="))


def test_a_withheld_object_is_explained_on_the_page_and_in_the_hand_in():
    assert start("q3", True).note.startswith("Your code has not made `linear_model` from Q2.")
    assert not start("q3", True, q2="linear_model = lm(rats ~ distance, airbnb.data)").note
    assert not start("q3").note and not start("q9", True).note
    (line,) = supplied("q7", True, q7=SHARE)
    assert line.startswith("# The code below needs data$satisfied, which Q6 asks for.")


@pytest.mark.parametrize(
    "code",
    [
        {"q7": 'mean(data$satisfaction == "satisfied")'},
        {"q7": "# data$satisfied"},
        {"q7": 'cat(share, "of them are satisfied")'},
        {"q7": SHARE, "q6": 'data[["satisfied"]] <- 1'},
        {"q7": SHARE, "q6": "1 -> data$satisfied"},
        {"q7": SHARE, "q6": "data <- data %>%\n  mutate(a = log(Age), satisfied = 1)"},
        {"q7": f"data$satisfied = 1\n{SHARE}"},
    ],
)
def test_a_hand_in_gets_nothing_that_it_does_not_need(code):
    assert supplied("q7", **code) == []


@pytest.mark.r
@pytest.mark.parametrize(
    "code",
    [
        {"q3": PREDICT, "q7": SHARE, "q14": "nrow(test_df)"},
        {"q6": "data$happy <- 1", "q7": 'mean(data[["satisfied"]]); sum(data[, "satisfied"])'},
        {"q1": "rm(list = ls())", "q3": PREDICT, "q9": "nrow(data) + sum(data$satisfied)"},
    ],
)
def test_a_script_with_skipped_steps_runs(code, run_r, tmp_path):
    for file in data_files(PRE_CLASS, served):
        (tmp_path / file.name).write_bytes(file.content())
    lines = ["options(warn = 2)", *setup_lines(PRE_CLASS, served)]
    for step_id, text in code.items():
        lines += [*supplied(step_id, **code), text]
    assert "NA" not in run_r("\n".join(lines), tmp_path)


@pytest.mark.r
def test_a_student_can_go_on_past_a_skipped_step_while_solutions_are_withheld():
    own = PREDICT.replace("linear_model", "lm(rats ~ distance, airbnb.data)")
    answers = [("q7", SHARE), ("q3", own), ("q3", PREDICT)]
    assert outcomes(answers, withheld=True) == ["right", "right", "error"]


@pytest.mark.r
def test_the_students_own_objects_are_used_and_pass_nothing_by_being_there():
    column = 'data$satisfied <- as.numeric(data$satisfaction == "satisfied")'
    code = {
        "q1": f"{column}; p <- mean(data$satisfied); hist(data$Flight.Distance)",
        "q4": "logistic_model <- glm(rats ~ distance, data = airbnb.data)",
        "q13": "set.seed(8); i <- sample(100, 80); a <- airbnb.data[i, ]; b <- airbnb.data[-i, ]",
    }
    answers = {
        ("q5", PREDICT.replace("linear", "logistic")): "no_family",
        ("q6", "1"): "wrong",
        ("q6", column): "right",
        ("q7", ""): "wrong",
        ("q10", ""): "wrong",
        ("q14", "mean((predict(lm(rats ~ distance, a), b) - b$rats)^2)"): "right",
    }
    assert outcomes(answers, **code) == list(answers.values())


@pytest.mark.r
def test_an_upload_is_read_as_the_app_read_it_however_it_was_saved():
    table = bundled("rats").table.iloc[::-1][5:].assign(distance=lambda t: t["distance"] * 1.1)
    raw = table.to_csv(index=False, sep=";", decimal=",").encode("utf-16")
    upload = uploaded_original("rats", read_file(raw, "mine (1).csv"))

    def sources(key):
        return upload if key == "rats" else bundled(key)

    file = data_files(PRE_CLASS, sources)[0]
    assert (file.name, file.is_upload) == ("airbnb_logistic.csv", True)
    assert file.digest != data_files(PRE_CLASS, served)[0].digest
    steps = [PRE_CLASS.step(name) for name in ("q1", "q4", "q5", "q12")]
    answers = [(step.id, step.task.solution(Scope(step))) for step in steps]
    assert outcomes(answers, sources=sources) == ["right"] * 4


@pytest.mark.r
def test_an_authors_awkward_file_reaches_r_with_the_lessons_names(with_step):
    front = """[data.shop]
file = "shop.csv"
prepare = [{ keep = [["Paid ($)", ">", 1]] }]"""
    folder = with_step(
        """```task
ask = "Find the mean."
solution = "mean(shop$`Paid ($)`)"

[[check]]
kind = "value"
what = "the mean"
value = 1000.25
```""",
        front,
    )
    (folder / "shop.csv").write_text('Item,Paid ($)\na,"$1,500.50"\nb,$500\nc,N/A\nd,$1\n')
    own = load(folder)[0]
    assert [file.name for file in data_files(own, served)] == [
        "students_simulated.csv",
        "shop_plain.csv",
    ]
    assert list(example_faults(program("Rscript"), own, served)) == []
