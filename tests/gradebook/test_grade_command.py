import pytest

from oddsmith.cli import TEMPLATE, main
from tests.course.handing_in import SAMPLE, typed, zipped

HEADER = "student,answered,total,late,grade\n"
CLASS = {"ab_1_5_a.txt": typed(14), "cd_LATE_2_6_c.R": typed(7), "ef_3_7_e.pdf": b"%PDF-1.7"}


def grade(capsys, *arguments):
    return main(["grade", *map(str, arguments)]), *capsys.readouterr()


@pytest.fixture(params=["folder", "zip"])
def download(request, tmp_path):
    files = CLASS if request.param == "folder" else {"submissions.zip": zipped(CLASS)}
    for name, raw in files.items():
        (tmp_path / name).write_bytes(raw)
    return tmp_path if request.param == "folder" else tmp_path / "submissions.zip"


def test_stdout_is_only_the_grades_and_problems_go_to_stderr(download, capsys):
    status, out, err = grade(capsys, download)
    assert (status, out) == (0, f"{HEADER}ab,14,14,false,1.0\ncd,7,14,true,0.375\n")
    assert err.startswith("Not graded: ef_3_7_e.pdf: It is a PDF")


@pytest.mark.parametrize(("penalty", "expected"), [("0", "0.5"), ("0.5", "0.25")])
def test_the_penalty_can_be_set(download, capsys, penalty, expected):
    assert grade(capsys, download, "--late-penalty", penalty)[1].endswith(f"true,{expected}\n")


def test_the_penalty_decides_which_of_a_students_files_stands(tmp_path, capsys):
    (tmp_path / "ab_101_501_x.txt").write_bytes(typed(13))
    (tmp_path / "ab_LATE_101_502_x.txt").write_bytes(typed(14))
    assert grade(capsys, tmp_path)[1] == f"{HEADER}ab,13,14,false,0.928571\n"
    assert grade(capsys, tmp_path, "--late-penalty", "0.05")[1] == f"{HEADER}ab,14,14,true,0.95\n"


def test_one_file_can_be_graded(capsys):
    assert grade(capsys, SAMPLE) == (0, f"{HEADER}sample student,5,14,false,0.357143\n", "")


def test_an_instructors_own_lesson_can_be_graded(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("ODDSMITH_LESSONS", "")
    (tmp_path / "a_b_template.txt").write_bytes(typed(1))
    out = grade(capsys, tmp_path, "--lessons", TEMPLATE, "--lesson", "template")[1]
    assert out == f"{HEADER}a b,1,2,false,0.5\n"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["nowhere"], "no file or folder"),
        ([".", "--late-penalty", "25"], "Write 25% as 0.25"),
        ([".", "--late-penalty", "nan"], "from 0 to 1"),
        ([".", "--lesson", "nothing"], "no lesson called nothing"),
        (["."], "Nothing in . could be graded"),
    ],
)
def test_bad_input_gets_a_sentence(tmp_path, monkeypatch, capsys, arguments, reason):
    monkeypatch.chdir(tmp_path)
    status, out, err = grade(capsys, *arguments)
    assert (status, out.replace(HEADER, "")) == (1, "")
    assert reason in err


def test_code_can_be_required_and_real_names_added(tmp_path, capsys):
    roster = tmp_path / "roster.csv"
    roster.write_text('Student,ID\n"Núñez, Zoë",7\n', encoding="utf-8")
    # The sample has answers under five questions, and code under two.
    _, out, err = grade(capsys, SAMPLE, "--require-code", "--roster", roster)
    assert (
        out.splitlines()[1]
        == "sample student,2,14,false,0.142857,Sample Student,,2,0,false,0.142857,"
    )
    assert err == "No file: Núñez, Zoë\n"
    assert grade(capsys, SAMPLE, "--details")[1].startswith(f"{HEADER[:-1]},name,canvas_id,")
    assert "not a roster" in grade(capsys, SAMPLE, "--roster", SAMPLE)[2]
