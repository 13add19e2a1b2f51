"""webR is a later R than Rscript, with another plotting device. Its reports must grade the same."""

import pytest

from oddsmith.course.progress import Progress
from oddsmith.course.r_session import session
from oddsmith.course.scope import Scope
from oddsmith.course.tasks import pose_task
from oddsmith.datasets.catalog import served
from oddsmith.ui.r.serving import modules_address
from tests.browser.coding import installed_r
from tests.lessons.studying import lesson
from tests.lessons.test_every_step import NAMES

pytestmark = [pytest.mark.browser, pytest.mark.r]
REPORTS = """async ([modules, session, answers]) => {
  const { run } = await import(modules + 'host.js')
  for (const file of session.files) file.read = () => file.text
  const reports = []
  for (const code of answers) {
    const how = { way: 'check', width: 400, onShown() {}, signal: new AbortController().signal }
    reports.push((await run(session, [code], how)).report)
  }
  return reports
}"""


@pytest.fixture(scope="module")
def r_page(app, browser):
    installed_r()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{app.rstrip('/')}/_stcore/health")
        yield page


@pytest.mark.parametrize("name", NAMES)
def test_each_base_r_example_gets_the_verdict_that_it_gets_in_rscript(r_page, name):
    surprises = []
    for step in (step for step in lesson(name).steps if step.task):
        posed, start = (
            pose_task(step.task, Scope(step)),
            session(lesson(name), step, Progress(), served, False),
        )
        files = [
            {
                "names": [file.name, *file.aliases],
                "key": file.digest,
                "text": file.content().decode(),
            }
            for file in start.files
        ]
        sent = {"files": files, "setup": start.setup, "earlier": list(start.earlier)}
        written = ((one.code(posed.scope), one.mistake) for one in step.task.examples)
        examples = {
            code: mistake
            for code, mistake in written
            if "library(" not in code and "::" not in code
        }
        reports = r_page.evaluate(REPORTS, [f"/{modules_address()}", sent, list(examples)])
        for (code, mistake), verdict in zip(
            examples.items(), map(posed.grade, reports), strict=True
        ):
            if mistake != ("" if verdict.outcome == "right" else verdict.mistake or "missing"):
                surprises.append((step.id, code, verdict))
    assert surprises == []
