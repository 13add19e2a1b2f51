"""A seeded walk of changes and mishaps, checked against a plain record of what was chosen."""

import csv
import io
import random
from copy import deepcopy
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from oddsmith import compare, read_table
from oddsmith.datasets.catalog import catalog
from tests.browser import driving
from tests.browser.samples import survey
from tests.course.handing_in import typed

pytestmark = pytest.mark.browser
STEPS = 36
BUNDLED = "Employee attrition"


@dataclass
class Project:
    raw: bytes
    outcome: str
    positive: str
    offered: list
    predictors: list = field(default_factory=list)
    threshold: float = 0.5
    is_split: bool = False


class Walker:
    def __init__(self, page, network, seed):
        self.page, self.network, self.chance = page, network, random.Random(seed)
        self.start()
        driving.settle(page)

    def leave(self):
        driving.follow_link(self.page, self.chance.choice(["Home", "My work", "Practice"]))
        driving.follow_link(self.page, self.title)

    def reload(self):
        driving.reload(self.page)

    def cut(self):
        self.network.interrupt(self.page)

    def restart(self):
        self.network.interrupt(self.page, restart=True)

    def walk(self):
        mishaps = [self.leave, self.reload, self.cut] * 3 + [self.restart] * 2
        moves = mishaps + self.chance.choices(self.changes(), k=STEPS - len(mishaps))
        self.chance.shuffle(moves)
        for move in moves:
            print(move.__name__)
            move()
            if move in mishaps or self.chance.random() < 0.3:
                self.check()
        self.check()


class Student(Walker):
    title = "Workbench"

    def start(self):
        offered = ["Age", "OverTime", "Gender", "DailyRate"]
        raw = catalog()["attrition"].path.read_bytes()
        self.projects = {BUNDLED: Project(raw, "Attrition", "Yes", offered, ["Age"])}
        self.name, self.last_upload, self.tab = BUNDLED, None, "Coefficients"
        driving.visit(self.page, f"{self.network.url}/workbench?data=attrition&predictors=Age")

    @property
    def project(self):
        return self.projects[self.name]

    def changes(self):
        return [self.upload, self.switch, self.predictor, self.drag, self.split, self.open_tab]

    def upload(self):
        name, raw = self.chance.choice(["a.csv", "b.csv"]), survey(self.chance.randrange(99))
        earlier = self.projects.get(name) or self.projects.get(self.last_upload)
        fresh = Project(raw, "won", "1", ["score", "hours", "group", "late"])
        self.projects[name], self.name, self.last_upload = deepcopy(earlier) or fresh, name, name
        self.project.raw = raw
        driving.upload(self.page, (name, raw))
        if not self.project.predictors:
            self.predictor()

    def switch(self):
        if others := [name for name in self.projects if name != self.name]:
            self.name = self.chance.choice(others)
            self.last_upload = self.last_upload if self.name == BUNDLED else self.name
            driving.choose(self.page, "Data", self.name)

    def predictor(self):
        chosen = self.project.predictors
        name = self.chance.choice([name for name in self.project.offered if [name] != chosen])
        if name in chosen:
            chosen.remove(name)
            self.page.get_by_role("button", name=f"Remove {name}").click()
            driving.settle(self.page)
        else:
            chosen.append(name)
            driving.choose(self.page, "Predictors", name)

    def drag(self):
        self.project.threshold = driving.drag_to(self.page, self.chance.uniform(0.1, 0.9))

    def split(self):
        self.project.is_split = not self.project.is_split
        self.page.get_by_text("Score on a test split").click()
        driving.settle(self.page)

    def open_tab(self):
        self.tab = self.chance.choice(["Report", "Classification", "Fit and tests", "Code"])
        driving.tab(self.page, self.tab)

    def check(self):
        page, project = self.page, self.project
        share = 0.2 if project.is_split else None
        model = {"outcome": project.outcome, "positive": project.positive, "test_share": share}
        fits = compare(read_table(project.raw), predictors=project.predictors, **model)
        cells = vars(fits.logistic.confusion(project.threshold))
        expect(page.get_by_role("combobox", name="Data")).to_have_value(self.name)
        expect(page.get_by_role("tab", selected=True).first).to_have_text(self.tab)
        assert driving.chosen(page, "Predictors") == project.predictors
        assert driving.threshold(page) == project.threshold
        assert driving.counts(page, "logistic") == cells
        if self.name == BUNDLED:
            link = parse_qs(urlsplit(driving.shared_link(page)).query)
            assert (link["data"], link["predictors"]) == (["attrition"], project.predictors)
            assert link["threshold"] == [str(project.threshold)]
            assert ("test_share" in link) == project.is_split
        else:
            expect(page.get_by_role("button", name="Share", exact=True)).to_have_count(0)
        driving.tab(page, "Code")
        assert f">= {project.threshold}" in driving.download(page, "R script")[1].decode()
        text = driving.download(page, "Predictions (CSV)")[1].decode("utf-8-sig")
        rows = csv.DictReader(io.StringIO(text))
        scored = [row for row in rows if row["Set"] == "test" or not project.is_split]
        calls = [row[f"Logistic call at {project.threshold}"] for row in scored]
        assert calls.count(project.positive) == cells["tp"] + cells["fp"]
        driving.tab(page, self.tab)


class Instructor(Walker):
    title = "Gradebook"

    def start(self):
        self.answered, self.late, self.penalty = {}, set(), 25
        driving.visit(self.page, f"{self.network.url}/gradebook")
        self.add()
        self.set_points()

    def changes(self):
        return [self.add, self.change_lateness, self.set_penalty, self.set_points]

    def add(self):
        name, count = "student" + chr(ord("a") + len(self.answered)), self.chance.randint(1, 14)
        self.answered[name], is_late = count, self.chance.random() < 0.5
        self.late |= {name} if is_late else set()
        file = f"{name}{'_LATE' * is_late}_{100 + len(self.answered)}_900_work.txt"
        driving.upload(self.page, (file, typed(count)))

    def change_lateness(self):
        name = self.chance.choice(list(self.answered))
        if name in self.late:
            self.page.get_by_role("button", name=f"Remove {name}").click()
            driving.settle(self.page)
        else:
            driving.choose(self.page, "Late students", name)
        self.late ^= {name}

    def _type(self, label, number):
        self.page.get_by_role("spinbutton", name=label).fill(str(number))
        self.page.keyboard.press("Enter")
        driving.settle(self.page)
        return number

    def set_penalty(self):
        self.penalty = self._type("Late penalty", self.chance.choice([0, 10, 50]))

    def set_points(self):
        self.points = self._type("Points possible", self.chance.choice([14, 20, 100]))

    def check(self):
        grades = {
            name: count / 14 * (1 - self.penalty / 100 * (name in self.late))
            for name, count in self.answered.items()
        }
        rows = self.page.get_by_role("row").filter(has_text=" of 14").all_inner_texts()
        shown = {row.split()[0]: float(row.split()[1].rstrip("%")) / 100 for row in rows}
        assert shown == pytest.approx(grades, abs=0.00051)
        sheet = driving.download(self.page, "Download for Canvas")[1].decode()
        _, points, *lines = csv.reader(io.StringIO(sheet))
        assert float(points[-1]) == self.points
        scores = {name: grade * self.points for name, grade in grades.items()}
        assert {line[0]: float(line[-1]) for line in lines} == pytest.approx(scores, abs=0.0051)


@pytest.mark.parametrize(("walker", "seed"), [(Student, 1), (Student, 2), (Instructor, 1)])
def test_the_screen_the_link_and_the_downloads_agree(network, page, walker, seed):
    walker(page, network, seed).walk()
