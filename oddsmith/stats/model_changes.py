"""What a model is made of, and how it differs from another, in words."""

from oddsmith.basics.wording import listed, plain
from oddsmith.stats.sample import Sample


def ingredients(sample: Sample) -> list[str]:
    """The predictors and interactions, as the model uses them."""
    as_levels = sample.spec.categorical
    spelled = {
        v.column: f"{v.column} as categories" if v.column in as_levels else v.spelled(v.column)
        for v in sample.design.variables
    }
    squares = (f"the square of {spelled[name]}" for name in sample.spec.squared)
    pairs = (" × ".join(sorted(spelled[name] for name in p)) for p in sample.spec.interactions)
    return [*spelled.values(), *squares, *pairs]


def reference_levels(sample: Sample) -> dict[str, str]:
    return {v.column: v.levels[0] for v in sample.design.variables if v.levels}


def split_text(sample: Sample) -> str:
    split = sample.spec.split
    if split is None:
        return "no test split"
    return f"a {plain(100 * split.test_share)}% test split with seed {split.seed}"


def differences(pinned: Sample, current: Sample) -> list[str]:
    """What the current model does differently, as phrases."""
    before, now = ingredients(pinned), ingredients(current)
    phrases = []
    if _target(pinned) != _target(current):
        phrases.append(f"predicts whether {current.event}, not whether {pinned.event}")
    if added := [name for name in now if name not in before]:
        phrases.append(f"adds {listed(added)}")
    if dropped := [name for name in before if name not in now]:
        phrases.append(f"drops {listed(dropped)}")
    one, other = pinned.spec, current.spec
    renamed = {step.column for step in set(one.levels) ^ set(other.levels)}
    if shared := [name for name in one.columns if name in renamed and name in other.columns]:
        phrases.append(f"names or merges the levels of {listed(shared)} differently")
    earlier = {k: v for k, v in reference_levels(pinned).items() if k not in renamed}
    phrases += [
        f"takes {level} as the reference level of {name}, which changes no prediction"
        for name, level in reference_levels(current).items()
        if earlier.get(name, level) != level
    ]
    if pinned.spec.split != current.spec.split:
        phrases.append(f"has {split_text(current)}, where the pinned one has {split_text(pinned)}")
    if set(one.keep) != set(other.keep):
        phrases.append("keeps other rows")
    if one.counted_by != other.counted_by:
        phrases.append("counts the rows in another way")
    if one.penalty != other.penalty:
        phrases.append("uses Firth's fit" if other.penalty else "does not use Firth's fit")
    return phrases


def _target(sample: Sample) -> tuple[str, set[str]]:
    """The outcome and its positive levels, as the file has them."""
    spec = sample.spec
    return spec.outcome, spec.in_file(spec.outcome, sample.positive)
