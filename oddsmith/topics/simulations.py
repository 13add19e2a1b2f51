"""Simulations, in which an estimate can be held against the truth."""

from typing import Any

import numpy as np

from oddsmith.basics.wording import counted, fixed, plain
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, dots, figure
from oddsmith.display.parts import Chart, Heading, Part, Stat, Stats, Table, Text, side_by_side
from oddsmith.listings import results
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, exact, joined, lines
from oddsmith.stats import simulations
from oddsmith.stats.simulations import BETAS, INTERCEPT, SLOPE, Target, World
from oddsmith.topics.distributions import histogram_figure
from oddsmith.topics.registry import exhibit, lesson_code

# The axis stays this wide, so that the pile is seen to narrow.
REACH = 3
PLACES = 3
CURVE = "1 / (1 + np.exp(-f))"
NODES = {"u": (0, 0), "x1": (1, 1), "x2": (1, -1), "y": (2, 0)}
NODE_SIZE = 44


@exhibit
def slope_simulation(
    n: int = 20, repeats: int = 100, seed: int = 1, binary: bool = False
) -> list[Part]:
    """The slopes fitted to many simulated samples of n rows, around the true slope."""
    slopes = simulations.sampled_slopes(n, repeats, seed, binary)
    caption = f"{_label(n, repeats, seed)} The first sample's slope is {fixed(slopes[0], 2)}."
    span = SLOPE - REACH, SLOPE + REACH
    return [*_estimates(slopes, SLOPE, span, binary), Text(caption, "caption")]


@exhibit
def hidden_cause_diagram(pull: float = 3, binary: bool = False, target: str = "") -> list[Part]:
    """The simulated world's arrows. `pull` is the hidden cause's coefficient on x1."""
    driven = "x1 and x2" if pull and target != "x1" else "x2 but not x1"
    alt = f"Diagram: the hidden cause u drives {driven}. Both x1 and x2 drive y."
    return [Chart(world_figure(World(pull, binary), target), alt)]


@exhibit
def hidden_cause_simulation(
    pull: float = 3,
    term: str = "x1",
    n: int = 1000,
    repeats: int = 100,
    seed: int = 1,
    binary: bool = False,
) -> list[Part]:
    """One predictor's simulated slopes, with the other predictor in the model and without it."""
    both, alone = simulations.omitted_slopes(World(pull, binary), term, n, repeats, seed)
    every = np.r_[both, alone, BETAS[term]]
    span = float(every.min()), float(every.max())
    columns = [
        [
            Heading(f"Slope of {term} in y ~ {model}"),
            *_estimates(slopes, BETAS[term], span, binary),
        ]
        for model, slopes in (("x1 + x2", both), (term, alone))
    ]
    return [*side_by_side(columns), Text(_label(n, repeats, seed), "caption")]


@exhibit
def intervention_simulation(
    target: Target = "x1",
    value: float = 1,
    pull: float = 3,
    n: int = 1000,
    seed: int = 1,
    binary: bool = False,
) -> list[Part]:
    """The same simulated rows twice: with x1 or u set to 0, and then set to `value`."""
    before, after = (
        simulations.intervened_means(World(pull, binary), target, at, n, seed) for at in (0, value)
    )
    rows = [
        [
            "Probability that y is 1" if binary and name == "y" else name,
            *(fixed(x, 3 if binary else 2) for x in (mean, after[name], after[name] - mean)),
        ]
        for name, mean in before.items()
    ]
    headers = ["Average", f"{target} set to 0", f"{target} set to {plain(value)}", "Change"]
    caption = f"Simulated: the same {n:,} rows both times, with the same noise, from seed {seed}."
    return [*hidden_cause_diagram(pull, binary, target), Table(headers, rows, caption)]


def _estimates(
    slopes: np.ndarray, truth: float, span: tuple[float, float], binary: bool
) -> list[Part]:
    mean = fixed(slopes.mean(), 2)
    spread = fixed(slopes.std(ddof=1) if len(slopes) > 1 else np.nan, 3)
    alt = f"Histogram of simulated slopes. They average {mean}, and the truth is {plain(truth)}."
    drawn = estimates_figure(slopes, truth, span, "logistic" if binary else "linear")
    stats = [Stat("Average slope", mean), Stat("Spread", spread, "standard deviation")]
    return [Chart(drawn, alt), Stats(stats)]


def _label(n: int, repeats: int, seed: int) -> str:
    return f"Simulated: {counted(repeats, 'sample')} of {n:,} rows, from seed {seed}."


def estimates_figure(
    estimates: np.ndarray, truth: float, span: tuple[float, float], kind: str
) -> Figure:
    """`span` is the least that the axis covers, so that two pictures can be compared."""
    low, high = min(span[0], estimates.min()), max(span[1], estimates.max())
    # A narrow pile gets fewer bins, so that each is still wide enough to see.
    bins = int(np.clip(70 * np.ptp(estimates) / (high - low), 1, 18))
    colour = palette.MODEL_COLOUR[kind]
    drawn = histogram_figure(estimates, "Estimated slope", bins, 240)
    # The bars of a narrow pile are too thin to carry their counts.
    drawn["data"][0].pop("text", None)
    drawn["data"][0]["marker"] = {
        "color": palette.faded(colour, 0.45),
        "line": {"color": colour, "width": 1},
    }
    layout, margin = drawn["layout"], 0.05 * (high - low)
    layout["xaxis"]["range"] = [float(low - margin), float(high + margin)]
    layout["yaxis"] = axis("Samples", range=[0, 1.2 * max(drawn["data"][0]["y"])])
    layout["margin"]["t"] = 26
    style = {"color": palette.POSITIVE, "width": 3, "dash": "dash"}
    upright = {"type": "line", "x0": truth, "x1": truth, "yref": "paper", "y0": 0, "y1": 1}
    note = {"x": truth, "y": 1, "yref": "paper", "yanchor": "bottom", "showarrow": False}
    layout["shapes"] = [{**upright, "line": style}]
    layout["annotations"] = [{**note, "text": f"true coefficient: {plain(truth)}"}]
    return drawn


def world_figure(world: World, target: str = "") -> Figure:
    """Setting a variable by hand cuts the arrows into it."""
    arrows: dict[tuple[str, str], float] = {("u", "x1"): world.pull, ("u", "x2"): world.x2_line[1]}
    arrows |= {(name, "y"): beta for name, beta in BETAS.items()}
    notes = [
        note
        for (start, end), weight in arrows.items()
        if weight and end != target
        for note in _arrow(start, end, weight)
    ]
    colours = [palette.POSITIVE if name == target else palette.DATA for name in NODES]
    marker = {
        "size": NODE_SIZE,
        "color": [palette.faded(colour, 0.2) for colour in colours],
        "line": {"color": colours, "width": [4 if name == target else 1 for name in NODES]},
    }
    x, y = zip(*NODES.values(), strict=True)
    names = {"mode": "markers+text", "text": list(NODES), "textfont": {"size": 16}}
    nodes = dots(x, y, marker, hovertemplate=None, hoverinfo="skip", **names)
    across = axis("", visible=False, range=[-0.3, 2.3], constrain="domain")
    up = axis("", visible=False, range=[-1.6, 1.6], scaleanchor="x", scaleratio=0.42)
    return figure([nodes], across, up, 170, annotations=notes, margin=dict.fromkeys("lrtb", 0))


def _arrow(start: str, end: str, weight: float) -> list[dict[str, Any]]:
    (x0, y0), (x1, y1) = NODES[start], NODES[end]
    clear = NODE_SIZE / 2 + 3
    shaft = {"x": x1, "y": y1, "ax": x0, "ay": y0, "axref": "x", "ayref": "y", "text": ""}
    style = {"arrowhead": 2, "arrowwidth": 2, "arrowcolor": palette.DATA}
    beside = {"x": (x0 + x1) / 2, "y": (y0 + y1) / 2, "yshift": 16 * (y0 + y1), "showarrow": False}
    return [
        {**shaft, **style, "standoff": clear, "startstandoff": clear},
        {**beside, "text": f"× {plain(weight)}", "font": {"size": 14}},
    ]


@lesson_code
def slope_simulation_code(
    n: int = 20, repeats: int = 100, seed: int = 1, binary: bool = False
) -> Snippet:
    """The slopes fitted to many simulated samples."""
    slopes = simulations.sampled_slopes(n, repeats, seed, binary)
    body = [
        Code("x <- runif(n)", "x = draws.runif(n)"),
        _assign("f", f"{INTERCEPT} {_plus(SLOPE, 'x')}"),
        _outcome(binary),
    ]
    code = [_maker(body, ["x", "y"]), _replicate("slopes", ["x"], n, repeats, seed, binary)]
    drawing = Code(
        f"hist(slopes)\nabline(v = {SLOPE})",
        f"go.Figure(go.Histogram(x=slopes)).add_vline({SLOPE}).show()",
    )
    figures = {
        "first": (Code("slopes[[1]]", "slopes[0]"), slopes[0]),
        **_centre("slopes", slopes),
    }
    return results.figures(joined([*code, drawing], "\n\n"), figures, PLACES)


@lesson_code
def hidden_cause_code(
    pull: float = 3,
    term: str = "x1",
    n: int = 1000,
    repeats: int = 100,
    seed: int = 1,
    binary: bool = False,
) -> Snippet:
    """One predictor's simulated slopes, with the other predictor in the model and without it."""
    world = World(pull, binary)
    both, alone = simulations.omitted_slopes(world, term, n, repeats, seed)
    together = sorted(BETAS, key=lambda name: name != term)
    code = [
        _maker([*_world(world), _outcome(binary)], [*BETAS, "y"]),
        _replicate("both", together, n, repeats, seed, binary),
        _replicate("alone", [term], n, repeats, seed, binary),
    ]
    figures = _centre("both", both) | _centre("alone", alone)
    return results.figures(joined(code, "\n\n"), figures, PLACES)


@lesson_code
def intervention_code(
    target: Target = "x1",
    value: float = 1,
    pull: float = 3,
    n: int = 1000,
    seed: int = 1,
    binary: bool = False,
) -> Snippet:
    """The change in each average when x1 or u is set to `value` instead of 0."""
    world = World(pull, binary)
    before, after = (simulations.intervened_means(world, target, at, n, seed) for at in (0, value))
    body = _world(world)
    setting = Code(f"{target} <- rep(value, n)", f"{target} = np.full(n, value)")
    body.insert(["u", "x1"].index(target) + 1, Code(*(f"{s}  # Set by hand." for s in setting)))
    probability = Code(*(f"{s}  # The probability." for s in ("y <- plogis(f)", f"y = {CURVE}")))
    maker = _maker([*body, probability if binary else _outcome(False)], [*BETAS, "y"], "n, value")
    runs = [
        joined([_seed(seed), _assign(name, f"simulate({n}, {exact(at)})")])
        for name, at in (("before", 0), ("after", value))
    ]
    changes = {
        name: (
            Code(f"mean(after${name} - before${name})", f"(after.{name} - before.{name}).mean()"),
            after[name] - before[name],
        )
        for name in before
    }
    return results.figures(joined([maker, *runs], "\n\n"), changes, PLACES)


def _times(value: float, name: str) -> str:
    return name if value == 1 else f"{exact(value)} * {name}"


def _plus(value: float, name: str) -> str:
    return f"{'-' if value < 0 else '+'} {_times(abs(value), name)}"


def _assign(name: str, value: str) -> Code:
    return Code(f"{name} <- {value}", f"{name} = {value.replace('rnorm', 'draws.rnorm')}")


def _seed(seed: int) -> Code:
    return Code(f"set.seed({seed})", f"draws = RDraws({seed})")


def _outcome(binary: bool) -> Code:
    if binary:
        return Code("y <- rbinom(n, 1, plogis(f))", f"y = draws.rbinom({CURVE})")
    return _assign("y", "f + rnorm(n)")


def _maker(body: list[Code], columns: list[str], arguments: str = "n") -> Code:
    r = lines(
        f"simulate <- function({arguments}) {{",
        *(f"  {line.r}" for line in body),
        f"  data.frame({', '.join(columns)})",
        "}",
    )
    python = lines(
        f"def simulate({arguments}):",
        *(f"    {line.python}" for line in body),
        f"    return pd.DataFrame(dict({', '.join(f'{name}={name}' for name in columns)}))",
    )
    return joined([comment("Simulated data."), Code(r, python)])


def _replicate(
    name: str, predictors: list[str], n: int, repeats: int, seed: int, binary: bool
) -> Code:
    """Collects the first predictor's slope, one sample at a time as a student would."""
    formula = f"y ~ {' + '.join(predictors)}, data = rows"
    fit = f'glm({formula}, family = "binomial")' if binary else f"lm({formula})"
    arguments = f"rows.y, sm.add_constant(rows[{predictors}])".replace("'", '"')
    model = f"sm.Logit({arguments}).fit(disp=False)" if binary else f"sm.OLS({arguments}).fit()"
    python = lines(
        f"{name} = []",
        f"for _ in range({repeats}):",
        f"    rows = simulate({n})",
        f"    {name}.append({model}.params.iloc[1])",
    )
    # The rows get a name first, because glm() would run simulate() twice if given the call.
    r = lines(
        f"{name} <- replicate({repeats}, {{",
        f"  rows <- simulate({n})",
        f"  coef({fit})[2]",
        "})",
    )
    return joined([_seed(seed), Code(r, python)])


def _centre(name: str, slopes: np.ndarray) -> dict[str, tuple[Code, float]]:
    spread = float(slopes.std(ddof=1)) if len(slopes) > 1 else np.nan
    return {
        f"mean_{name}": (Code(f"mean({name})", f"np.mean({name})"), float(slopes.mean())),
        f"sd_{name}": (Code(f"sd({name})", f"np.std({name}, ddof=1)"), spread),
    }


def _world(world: World) -> list[Code]:
    level, slope = world.x2_line
    return [
        _assign("u", "rnorm(n)"),
        _assign("x1", f"{_times(world.pull, 'u')} + " * bool(world.pull) + "rnorm(n)"),
        _assign("x2", f"{level} {_plus(slope, 'u')} + rnorm(n)"),
        _assign("f", " ".join([str(INTERCEPT), *(_plus(b, x) for x, b in BETAS.items())])),
    ]
