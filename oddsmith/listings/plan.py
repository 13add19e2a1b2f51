"""Which variable holds what in one script, and the set-up code that makes it so."""

import keyword
import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace

from oddsmith.datasets import Dataset, Model
from oddsmith.listings import data_setup, model_call, model_setup, python_design
from oddsmith.listings.model_setup import NamedModel, Names
from oddsmith.listings.syntax import Code, joined
from oddsmith.listings.variables import RESERVED, assigned
from oddsmith.stats.design import Variable
from oddsmith.stats.preparation import Flag, Log
from oddsmith.tables.quoting import r_name

# A data set or a model that a script needs, and any columns that its code names.
Use = tuple[Dataset | Model, tuple[str, ...]]


class Plan:
    """`blocks` is the set-up. Things that are alike are made once and share a variable.

    `code` is ours that will follow the set-up: no data set or model can have a name that it sets.
    """

    def __init__(self, uses: Sequence[Use], code: Iterable[Code] = ()) -> None:
        needs = [need for need, _ in uses]
        self._models = list({n.key: n for n in needs if isinstance(n, Model)}.values())
        self._datasets = list({_data(need).key: _data(need) for need in needs}.values())
        self._unavailable = RESERVED.union(*map(assigned, code))
        # No variable of ours may take a name that an author's own code could mean.
        self._taken = {*RESERVED, *(n.name for n in needs), *(d.name for d in self._datasets)}
        self._given: set[str] = set()
        self._factors: set[tuple[str, Variable]] = set()
        self._made: dict[Hashable, str] = {}
        self._holders = {data.key: self._holder(data) for data in self._datasets}
        self._variables = {
            holder.key: self._claim_own(holder.name)
            for holder in {h.key: h for h in self._holders.values()}.values()
        }
        model_names = [self._claim_own(model.name) for model in self._models]
        self._shown = self._columns_shown(uses)
        self.files = tuple(dict.fromkeys(data.reading.name for data in self._datasets))
        self.blocks: list[Code] = []
        for source in dict.fromkeys(map(_source, self._datasets)):
            self._read([data for data in self._datasets if _source(data) == source])
        # Every outcome is made first, so that any copy or split of a table has them all.
        outcomes = [self._outcome(model) for model in self._models]
        self._names = {
            model.key: self._fit(model, name, outcome)
            for model, name, outcome in zip(self._models, model_names, outcomes, strict=True)
        }

    def variable(self, data: Dataset) -> str:
        return self._variables[self._holders[data.key].key]

    def names(self, need: Dataset | Model) -> Names | str:
        return self._names[need.key] if isinstance(need, Model) else self.variable(need)

    def named(self, model: Model) -> NamedModel:
        return NamedModel(model, self._names[model.key])

    def own_names(self, needs: Sequence[Dataset | Model]) -> dict[str, str]:
        """The variable for each of these, and for each model's data, by the author's name."""
        models = {n.name: self._names[n.key].model for n in needs if isinstance(n, Model)}
        # A data set that is asked for keeps its name, even if a model has prepared it further.
        tables = map(_data, sorted(needs, key=lambda need: isinstance(need, Dataset)))
        return {data.name: self.variable(data) for data in tables} | models

    def _claim_own(self, wanted: str) -> str:
        """A data set or a model keeps its name, unless the script needs that for something else."""
        if wanted == _legal(wanted) and wanted not in self._unavailable | self._given:
            self._given.add(wanted)
            return wanted
        return self._claim(wanted)

    def _claim(self, wanted: str) -> str:
        name = _unused(_legal(wanted), self._taken)
        self._taken.add(name)
        return name

    def _once(self, key: Hashable, wanted: str) -> tuple[str, bool]:
        """The variable for this thing, and whether it has yet to be made."""
        is_new = key not in self._made
        if is_new:
            self._made[key] = self._claim(wanted)
        return self._made[key], is_new

    def _holder(self, data: Dataset) -> Dataset:
        """The data set of the same name that has these rows and the most columns added."""
        wider = [
            other
            for other in self._datasets
            if other.name == data.name
            and _derives(other, data)
            and all(
                isinstance(step, Flag | Log) and step.name not in data.table.columns
                for step in other.steps[len(data.steps) :]
            )
        ]
        return max(wider, key=lambda other: len(other.steps))

    def _columns_shown(self, uses: Sequence[Use]) -> dict[str, set[str]]:
        """For each table, the columns that snippets use directly."""
        shown: dict[str, set[str]] = {variable: set() for variable in self._variables.values()}
        for need, columns in uses:
            every = need.table.columns if isinstance(need, Dataset) else ()
            shown[self.variable(_data(need))].update(columns or every)
        return shown

    def _read(self, family: list[Dataset]) -> None:
        """Reads one file, and makes each data set from the nearest one before it."""
        holders = {self.variable(data): self._holders[data.key] for data in family}
        used = {name for variable in holders for name in self._shown[variable]}
        used.update(name for d in family for step in d.steps for name in data_setup.inputs(step))
        for model in self._models:
            if self.variable(model.prepared) in holders:
                used.update([model.spec.outcome, *model.spec.predictors])
        ordered = sorted(holders.items(), key=lambda pair: len(pair[1].steps))
        if not all(_derives(data, ordered[0][1]) for data in holders.values()):
            ordered.insert(0, (self._claim("as_read"), replace(family[0], steps=())))
        for index, (variable, data) in enumerate(ordered):
            if index:
                parent, before = [pair for pair in ordered[:index] if _derives(data, pair[1])][-1]
                start, done = data_setup.copy(parent, variable), len(before.steps)
            else:
                start, done = data_setup.read(data, variable, used), 0
            self.blocks.append(joined([start, data_setup.prepare(data, variable, done)]))

    def _outcome(self, model: Model) -> str:
        rule = model_setup.outcome_rule(model.sample)
        if rule is None:
            return model.spec.outcome
        table = self.variable(model.prepared)
        key = table, model.spec.outcome, rule
        if key not in self._made:
            columns = self._holders[model.prepared.key].table.columns
            self._made[key] = _unused("outcome", {*columns, *self._made.values()})
            self.blocks.append(model_setup.make_outcome(model.sample, table, self._made[key], rule))
        return self._made[key]

    def _table(self, model: Model) -> str:
        """The data set's own variable, unless setting the levels there would upset other code."""
        table, factors = self.variable(model.prepared), model_setup.recoded(model.sample)
        if any(self._upsets_others(model, variable) for variable in factors):
            source = table
            table, is_new = self._once((source, factors), f"{source}_coded")
            if is_new:
                self.blocks.append(data_setup.copy(source, table))
                self._factors |= {(table, v) for held, v in self._factors if held == source}
        if new := [variable for variable in factors if (table, variable) not in self._factors]:
            self._factors.update((table, variable) for variable in new)
            self.blocks.append(model_setup.make_factors(model.sample, table, new))
        return table

    def _upsets_others(self, model: Model, variable: Variable) -> bool:
        table = self.variable(model.prepared)
        if model_setup.is_plain(model.sample, variable):
            return False
        return variable.column in self._shown[table] or any(
            variable.column in (other.spec.outcome, *other.spec.predictors)
            and variable not in other.sample.design.variables
            for other in self._models
            if self.variable(other.prepared) == table
        )

    def _fit(self, model: Model, name: str, outcome: str) -> Names:
        sample, table = model.sample, self._table(model)
        gaps, split = frozenset(model_setup.gaps(sample)), model.spec.split
        train = test = table
        new_rows = False
        if split:
            # A split is a copy, so it serves only models that want the levels it was made with.
            key = table, split, gaps, model_setup.recoded(sample)
            train, new_rows = self._once(("train", key), "train")
            test, _ = self._once(("test", key), "test")
        elif gaps:
            # R makes a copy only for scale(), and then it has the levels that it was made with.
            levels = model_setup.recoded(sample) if model.spec.standardized else None
            train, new_rows = self._once((table, gaps, levels), "complete")
            test = train
        units = python_design.term_units(model)
        shape = sample.design, tuple(model.fit.basis.copies), units, _source(model.prepared)
        design, new_design = self._once(("design", shape), "design")
        units_name = self._once(("units", shape), "units")[0] if units else ""
        names = Names(name, table, outcome, train, test, design, units_name)
        if new_rows:
            self.blocks.append(model_setup.choose_rows(sample, names))
        if new_design:
            self.blocks.append(python_design.define_design(model, names, units))
        if model.fit.is_firth and model_call.FIRTH_SET_UP not in self.blocks:
            self.blocks.append(model_call.FIRTH_SET_UP)
        self.blocks.append(model_call.fit(NamedModel(model, names)))
        return names


def _data(need: Dataset | Model) -> Dataset:
    return need.prepared if isinstance(need, Model) else need


def _source(data: Dataset) -> Hashable:
    return data.reading, data.syntactic_names


def _derives(data: Dataset, parent: Dataset) -> bool:
    return _source(data) == _source(parent) and data.steps[: len(parent.steps)] == parent.steps


def _legal(wanted: str) -> str:
    name = re.sub(r"\W", "_", wanted, flags=re.ASCII)
    return f"x{name}" if keyword.iskeyword(name) or r_name(name) != name else name


def _unused(wanted: str, taken: Collection[str]) -> str:
    name, count = wanted, 1
    while name in taken:
        count += 1
        name = f"{wanted}_{count}"
    return name
