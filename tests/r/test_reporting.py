import json

import pytest

from oddsmith.course.reports import read_report
from oddsmith.r.reporting import program
from oddsmith.tables.quoting import r_string

pytestmark = pytest.mark.r

RUN = """local({
  runner <- eval(parse("program.R"))
  pdf(NULL)
  sink(stdout(), type = "message")
  functions <- function() {
    list(lm, set.seed, plot.xy, getS3method("predict", "glm"), getHook("before.grid.newpage"))
  }
  before <- functions()
  for (code in c(%s)) {
    cat("<<<")
    runner$console(code)
    cat("|||")
    found <- runner$report(code)
    is_restored <- identical(before, functions())
    cat("|||", found$json, "|||", found$error$line, "|||", is_restored, sink.number())
  }
}, new.env(parent = as.environment("package:stats")))
"""
CODE = {
    "order": """x <- 1; x; message("note"); warning("careful"); invisible(2)
        f <- function() stop("no"); f()
        3""",
    "unparsed": "print(1)\n1 +* 2",
    "method": 'print.mine <- function(x) cat("mine\\n"); structure(1, class = "mine")',
    "text": r'cat("\"\\\t\001 é", "ab", strrep("é", 50000))',
    "many": """for (i in 1:40) m <- lm(mpg ~ wt, mtcars)
        v <- as.list(1:5000); for (i in 1:80) plot(1:3)""",
    "odd": """l <- list(NULL, list(), NA, -Inf, 1i, raw(2), Sys.Date(), array(1, c(1, 1, 1)))
        e <- new.env(); d <- data.frame(a = I(list(1, 2)), b = NA)
        g <- function(...) ..1; z <- g(mtcars[, 1]); quote(x)""",
    "closing": "closeAllConnections(); 1",
}


@pytest.fixture(scope="module")
def ran(run_r, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reporting")
    (folder / "program.R").write_text(program(), encoding="utf-8")
    printed = run_r(RUN % ", ".join(map(r_string, CODE.values())), folder)
    return dict(zip(CODE, (part.split("|||") for part in printed.split("<<<")[1:]), strict=True))


def test_values_messages_warnings_and_the_error_come_in_order(ran):
    shown, _, _, line, _ = ran["order"]
    assert shown == "[1] 1\nnote\nWarning: careful\nError in f() : no\n" and line.strip() == "2"


def test_code_that_does_not_parse_runs_nothing(ran):
    assert ran["unparsed"][0].startswith("Error: <text>:2:4: unexpected '*'")


def test_a_students_own_print_method_is_used(ran):
    assert ran["method"][0] == "mine\n"


@pytest.mark.parametrize("name", CODE)
def test_a_report_changes_no_output_is_readable_and_leaves_r_as_it_was(ran, name):
    shown, shown_in_report, report, _, after = ran[name]
    assert shown_in_report == shown and after.split() == ["TRUE", "0"]
    assert read_report(report).failed == (name in ("order", "unparsed"))


def test_a_report_is_bounded(ran):
    found = json.loads(ran["many"][2])
    assert (len(found["models"]), len(found["marks"])) == (12, 60)
    assert len(ran["text"][2]) < 15_000
