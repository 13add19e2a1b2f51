"""Sets up the experiment of an `experiment` block, for one variant of a step."""

from oddsmith.course.content import ExperimentBlock
from oddsmith.course.faults import blamed_on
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
