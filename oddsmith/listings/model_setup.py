"""Code that makes a model's outcome, levels and training rows."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from oddsmith.datasets import Model
from oddsmith.listings import syntax, terms
from oddsmith.listings.syntax import Code, Value, column, lines, r_call, vector
from oddsmith.stats.design import Variable
from oddsmith.stats.grouping import SUCCESS
from oddsmith.stats.sample import Sample
from oddsmith.tables.columns import as_levels, kind_of

# lm() takes a column for a constant when its spread is below 1e-7 of its size.
AWKWARD_OFFSET = 1e6


@dataclass(frozen=True)
class Names:
    """A model's variables in one script. `outcome` is its 0/1 column.

    `train` and `test` hold the rows fitted and scored. Without a split both are the complete
    rows, and R, which leaves out the others itself, is given `table`, unless scale() would see
    them. `units`, if set, is what
    Python's `design` has been divided by.
    """

    model: str
    table: str
    outcome: str
    train: str
    test: str
    design: str
    units: str = ""


@dataclass(frozen=True, eq=False)
class NamedModel:
    model: Model
    names: Names

    @property
    def r_data(self) -> str:
        spec = self.model.spec
        return self.names.train if spec.split or spec.standardized else self.names.table

    @property
    def r_rows(self) -> str:
        """The training rows, with no gaps."""
        if self.r_data == self.names.train:
            return self.r_data
        columns = vector([self.names.outcome, *self.model.spec.predictors]).r
        return f"na.omit({self.r_data}[{columns}])"

    @property
    def r_tolerance(self) -> list[str]:
        if self.model.kind == "logistic":
            return []
        basis = self.model.fit.basis
        offset = np.abs(basis.centre[:, None] * basis.weights).max()
        return ["tol = 1e-13"] if offset > AWKWARD_OFFSET else []

    @property
    def null_deviance(self) -> str:
        """In Python. Firth's null model is penalized too, as in brglm2."""
        name = self.names.model
        if self.model.fit.is_firth:
            return f"firth_fit({name}.model.endog, {name}.model.exog[:, :1]).deviance"
        return f"{name}.null_deviance"

    def per_unit(self, attribute: str) -> str:
        """Python's `params` or `bse`, in the predictors' own units."""
        values = f"{self.names.model}.{attribute}"
        return f"{values} / {self.names.units}" if self.names.units else values


def kept_terms(model: Model) -> list[int]:
    return [i for i in range(len(model.sample.design.terms)) if i not in model.fit.basis.copies]


def outcome_rule(sample: Sample) -> tuple[str, Value] | None:
    """The comparison that makes a row positive. None if the column is already 1 and 0."""
    spec = sample.spec
    if spec.has_successes:
        return "==", SUCCESS
    if spec.outcome_cut is not None:
        return ">=", spec.outcome_cut
    positive = terms.level_value(sample, spec.outcome, sample.positive)
    return None if positive == 1 and sample.negative == "0" else ("==", positive)


def make_outcome(sample: Sample, table: str, name: str, rule: tuple[str, Value]) -> Code:
    source = sample.spec.outcome
    new, test = column(table, name), syntax.comparison(table, source, *rule)
    python = f"{new.python} = ({test.python}).astype(int)"
    if sample.table[source].hasnans:
        python += f".where({column(table, source).python}.notna())"
    return Code(f"{new.r} <- ifelse({test.r}, 1, 0)", python)


def recoded(sample: Sample) -> tuple[Variable, ...]:
    """The categories. R is told their levels, since its own order changes with the locale."""
    return tuple(variable for variable in sample.design.variables if variable.levels)


def is_plain(sample: Sample, variable: Variable) -> bool:
    """Whether the factor is the column as it was read: all of its text, in the usual order."""
    values = sample.table[variable.column]
    return kind_of(values) != "number" and variable.levels == as_levels(values)[1]


def make_factors(sample: Sample, table: str, variables: Iterable[Variable]) -> Code:
    statements = []
    for variable in variables:
        values = column(table, variable.column).r
        levels = [terms.level_value(sample, variable.column, level) for level in variable.levels]
        arguments = [values, syntax.r_vector_argument("levels", levels)]
        spelled = tuple(v if isinstance(v, str) else syntax.r_number(v) for v in levels)
        if spelled != variable.levels:
            # R spells 100000 in one way as an integer and in another as a double.
            arguments[0] = f"as.numeric({values})"
            arguments.append(syntax.r_vector_argument("labels", variable.levels))
        statements.append(r_call(f"{values} <- factor(", arguments))
    note = "# The first level is the reference." if statements else ""
    return Code(lines(note, *statements), "")


def gaps(sample: Sample) -> tuple[str, ...]:
    """The model's columns that have missing values."""
    if sample.size + sample.scored_size * bool(sample.spec.split) == sample.pool.size:
        return ()
    used = (sample.spec.outcome, *sample.spec.predictors)
    return tuple(name for name in used if sample.table[name].hasnans)


def unseen(sample: Sample) -> tuple[Variable, ...]:
    """The categories with a level that no training row has."""
    if sample.spec.split is None:
        return ()
    return tuple(
        variable
        for variable in recoded(sample)
        if len(as_levels(sample.table[variable.column])[1]) > len(variable.levels)
    )


def choose_rows(sample: Sample, names: Names) -> Code:
    table, train, test, split = names.table, names.train, names.test, sample.spec.split
    missing = vector(gaps(sample))
    if split is None:
        r = f"{train} <- {table}[complete.cases({table}[{missing.r}]), ]"
        return Code(
            r * bool(sample.spec.standardized), f"{train} = {table}.dropna(subset={missing.python})"
        )
    count = split.train_count(sample.pool.size)
    r = lines(
        f"set.seed({split.seed})",
        f"shuffled <- {table}[sample(nrow({table})), ]",
        f"{train} <- shuffled[1:{count}, ]",
        f"{test} <- shuffled[{count + 1}:nrow(shuffled), ]",
    )
    python = lines(
        f"shuffled = {table}.iloc[r_sample(len({table}), seed={split.seed})]",
        f"{train} = shuffled.iloc[:{count}].copy()",
        f"{test} = shuffled.iloc[{count}:].copy()",
    )
    pieces = [Code(r, python)]
    for part in (train, test) if gaps(sample) else ():
        r = f"{part} <- {part}[complete.cases({part}[{missing.r}]), ]"
        pieces.append(Code(r, f"{part} = {part}.dropna(subset={missing.python})"))
    if strangers := unseen(sample):
        pieces.append(syntax.comment("A level that no training row has cannot be predicted."))
    for variable in strangers:
        new, known = column(test, variable.column), column(train, variable.column)
        r = f"{test} <- {test}[{new.r} %in% {known.r}, ]"
        pieces.append(Code(r, f"{test} = {test}[{new.python}.isin({known.python})].copy()"))
    return syntax.joined(pieces)
