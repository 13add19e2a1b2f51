"""What a goal can find in a report: that it is met, that it is not, or the id of a mistake."""

from typing import NamedTuple

# No mistake's id can have a space in it.
MET = "is met"
# Within the tolerance, though not the right figure rounded. An exact mistake is likelier.
NEAR = "is near"
MISSING = "is missing"


class Diagnosis(NamedTuple):
    """`name` can follow a count. `say` is Markdown, and must be true under any task."""

    name: str
    say: str


DIAGNOSES = {
    "error": Diagnosis("had an error", "Fix that first, then check again."),
    "unfinished": Diagnosis("did part of the task", ""),
    "no_family": Diagnosis(
        "left out the family",
        "Your `glm` is not using the binomial family, so it fitted a straight line, just as `lm` "
        'would. Add `family = "binomial"`.',
    ),
    "other_family": Diagnosis(
        "used another family or link",
        "Your model has a different family or link from the one asked for. Logistic regression "
        'is `glm()` with `family = "binomial"`, and linear regression is `lm()`.',
    ),
    "line_for_curve": Diagnosis(
        "used the line for the curve",
        "That comes from a straight line, and this task is about the logistic curve. Fit it with "
        '`glm()` and `family = "binomial"`.',
    ),
    "curve_for_line": Diagnosis(
        "used the curve for the line",
        "That comes from the logistic model, and this task is about the linear one, from `lm()`.",
    ),
    "no_response": Diagnosis(
        "left out type = response",
        "You have log-odds where probabilities are needed. A logistic model works in log-odds, "
        'and `predict()` gives those unless you add `type = "response"`.',
    ),
    "odds": Diagnosis(
        "gave the odds",
        "Those are odds, not probabilities. Divide each by one plus itself, or ask `predict()` "
        'for `type = "response"`.',
    ),
    "reversed": Diagnosis(
        "reversed the formula",
        "Your formula is the wrong way round. The outcome goes on the left of `~` and what "
        "predicts it goes on the right: `outcome ~ predictor`.",
    ),
    "wrong_level": Diagnosis(
        "coded the wrong level 1",
        "The two levels are swapped: the one that should count as 1 is counted as 0. Check which "
        "level you test for, or which comes second in your factor, here or in an earlier step.",
    ),
    "one_and_two": Diagnosis(
        "coded the levels 1 and 2",
        "The two levels are coded 1 and 2. They need to be 0 and 1, to be read as a probability.",
    ),
    "text_outcome": Diagnosis(
        "left the outcome as text",
        "Your outcome holds words, and the model needs numbers. Use a column of 0 and 1.",
    ),
    "not_numbers": Diagnosis(
        "made labels, not numbers",
        "Your column tells the rows apart rightly, but it holds labels. R cannot take the mean of "
        "those. Make it the numbers 0 and 1, with no quotes around them.",
    ),
    "one_value": Diagnosis(
        "gave every row the same value",
        "Your new column has the same value in every row, so your test holds for all rows or for "
        "none. To test for a level, use `==`, and spell it as the data do, capitals included.",
    ),
    "overwrote": Diagnosis(
        "wrote over a column",
        "The values are right, but they have replaced a column that later steps need. Store them "
        "under the new name that the task gives.",
    ),
    "replaced": Diagnosis(
        "replaced the right model",
        "You fitted the right model, and then stored a different one under the name that the task "
        "gives. Later steps use that name, so call the second model something else.",
    ),
    "newdata_misnamed": Diagnosis(
        "misnamed a newdata column",
        "`newdata` lacks a column that the model needs. It must be a `data.frame()`, in which each "
        "predictor has exactly the name that it has in the formula, capitals included.",
    ),
    "newdata_ignored": Diagnosis(
        "put $ in the formula",
        "Your formula names its table, as in `table$y ~ table$x`, so `predict()` ignores "
        "`newdata`. Fit the model again as `y ~ x`, with `data = table`.",
    ),
    "no_newdata": Diagnosis(
        "gave predict no newdata",
        "`predict()` got no `newdata`, so it predicted the rows that the model was fitted on. "
        "Give it a data frame as `newdata =`.",
    ),
    "no_seed": Diagnosis(
        "set no seed",
        "This code draws at random before it sets a seed, so nobody can count on getting your "
        "result again. Put `set.seed()`, with any whole number, before the first draw.",
    ),
    "training_rows": Diagnosis(
        "scored on the training rows",
        "That score comes from the training rows, which the model has already seen. Predict the "
        "test rows, and compare with their outcomes.",
    ),
    "mixed_rows": Diagnosis(
        "had training rows among the test rows",
        "Some of the rows that you predicted are training rows too. The test rows must be the "
        "ones left over: draw once, and use those row numbers for both sets.",
    ),
    "all_rows": Diagnosis(
        "fitted on every row",
        "Your model was fitted on every row, so none is left to test it fairly. Fit it on the "
        "training rows alone.",
    ),
    "not_shuffled": Diagnosis(
        "did not pick rows at random",
        "You took the rows in the order of the file, which may have a pattern. Pick them at "
        "random, with `set.seed()` and then `sample()`.",
    ),
    "repeated_rows": Diagnosis(
        "picked a row twice",
        "Some rows were picked more than once. Sample without replacement.",
    ),
    "other_rows": Diagnosis(
        "fitted on the wrong number of rows",
        "Your model was fitted on a different number of rows from the one asked for. `nobs()` "
        "says how many it used. Check what you gave as `data =`.",
    ),
    "other_predictors": Diagnosis(
        "used other predictors",
        "Your model has the right outcome, but not the terms asked for. Check the right side of "
        "the formula.",
    ),
    "other_model": Diagnosis(
        "fitted another model",
        "Your model is not the one asked for. Check its outcome, its predictors and its data.",
    ),
    "untested": Diagnosis(
        "did not test the slope",
        "The model is right. Now show its `summary()`, which has the test of each slope.",
    ),
    "log10": Diagnosis(
        "used logs to base 10",
        "Those are logs to base 10. The task wants the natural log, which in R is plain `log()`.",
    ),
    "not_a_column": Diagnosis(
        "did not store the column",
        "The values are right, but they are not stored in a table. Assign them to a column, as in "
        "`table$name <- ...`. The result of `mutate()` needs assigning too.",
    ),
    "typed": Diagnosis(
        "typed the number",
        "That is the right figure, but it is typed in. Have R work it out.",
    ),
    "some_values": Diagnosis(
        "gave only some of the values",
        "Some of the numbers asked for are there, but not all. Check each against the task.",
    ),
    "swapped_axes": Diagnosis(
        "swapped the axes",
        "Your axes are swapped. The predictor goes across, as `x`, and the outcome up, as `y`.",
    ),
    "not_reshaped": Diagnosis(
        "did not reshape the predictor",
        "That is still the plain line. Adding to a predictor or multiplying it changes no "
        "prediction. Bend it: split it, cap it or take its log.",
    ),
    "no_better": Diagnosis(
        "reshaped without a better fit",
        "You reshaped the predictor, but the model fits no better than the plain line. Compare "
        "their R-squared, and try another shape or another point.",
    ),
    "not_from_predictor": Diagnosis(
        "did not build on the predictor alone",
        "Your new variable does not follow from the predictor alone. It must not use the outcome "
        "or anything else.",
    ),
}
# The same mistakes in a drawn curve, where the model itself may be right and the remedy differs.
_SMOOTH = 'In `geom_smooth()`, the curve is `method = "glm", method.args = "binomial"`.'
OF_A_CURVE = {
    "no_family": f"Your plot has a straight line, as `glm` gives with no family. {_SMOOTH}",
    "line_for_curve": "Your plot has the straight line, not the logistic curve. With `curve()`, "
    f"draw the logistic model's predictions. {_SMOOTH}",
    "no_response": "You drew the log-odds, which make a straight line. `abline()` cannot bend, so "
    'draw the probabilities from `predict()` with `type = "response"`.',
}
# Mistakes that make R stop, and so explain an error.
ERROR_CAUSES = ("reversed", "text_outcome", "one_and_two", "newdata_misnamed", "newdata_ignored")
# Findings that say little, and give way to any other mistake that fits.
VAGUE = (MISSING, "some_values", "other_model", "other_rows", "other_predictors")
