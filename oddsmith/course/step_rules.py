"""What a step's questions and experiments may rest on, and that their ids differ."""

from oddsmith.course.content import Block, Control, ExhibitBlock, Step, is_solution
from oddsmith.course.faults import LessonError


def _controlled_name(block: Block) -> str:
    if isinstance(block, Control):
        return block.name
    return block.sets if isinstance(block, ExhibitBlock) else ""


def check_questions(step: Step) -> None:
    seen = set()
    controls = {name for name, known in step.definitions.items() if known.kind == "control"}
    withheld = {_controlled_name(block) for block in step.blocks if is_solution(block)} - {""}
    for question in step.questions:
        if question.id in seen:
            reason = f"Duplicate id: this step already has a question with the id {question.id}."
            raise LessonError(question.place, reason)
        seen.add(question.id)
        for name in controls & step.reach(question.uses):
            raise LessonError(
                question.place,
                f"This question depends on the control {name}, so a saved answer could not be "
                "graded again. Use vary for numbers that change.",
            )
        if question.control and question.control not in controls:
            raise LessonError(question.place, f"There is no control called {question.control}.")
        if question.control in withheld:
            reason = f"{question.control} is a solution, so it may not be there to answer with."
            raise LessonError(question.place, reason)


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
