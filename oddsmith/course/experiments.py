"""Sets up the experiment of an `experiment` block, for one variant of a step."""

from oddsmith.course.content import ExperimentBlock, Step
from oddsmith.course.faults import LessonError, blamed_on
from oddsmith.course.scope import Scope
from oddsmith.listings.script import assemble
from oddsmith.topics.experiments import EXPERIMENTS
from oddsmith.topics.experiments.experiment import Experiment


def set_up(block: ExperimentBlock, scope: Scope) -> Experiment:
    with blamed_on(block.arguments.place):
        return EXPERIMENTS[block.kind](**block.arguments(scope))


def try_experiment(block: ExperimentBlock, scope: Scope) -> None:
    """Runs a room of one, which meets whatever fault a full room would."""
    experiment = set_up(block, scope)
    entry = "0.5" if experiment.is_pick else ""
    with blamed_on(block.arguments.place):
        experiment.html({1: entry}, 1)
        assemble([experiment.code(1, entry)])


def check_experiments(step: Step) -> None:
    """A room finds an experiment by its id, and all its students must be running the same one."""
    for block in step.experiments:
        if any(
            other is not block and getattr(other, "id", "") == block.id for other in step.blocks
        ):
            reason = f"Duplicate id: something else in this step has the id {block.id}."
            raise LessonError(block.place, reason)
        for name in step.reach(block.uses):
            if step.definitions[name].kind == "control":
                raise LessonError(
                    block.place,
                    f"This experiment depends on the control {name}, so a room's results could "
                    "not be piled together. Use vary for numbers that change.",
                )
