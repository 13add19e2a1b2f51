"""Slopes fitted to many simulated samples, held against the true slope."""

import numpy as np

from oddsmith.basics.wording import counted, fixed, plain
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis
from oddsmith.display.parts import Chart, Part, Stat, Stats, Text
from oddsmith.listings import results
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, exact, joined, lines
from oddsmith.stats.simulations import INTERCEPT, SLOPE, sampled_slopes
from oddsmith.topics.distributions import histogram_figure
from oddsmith.topics.registry import exhibit, lesson_code

# The axis stays this wide, so that the pile is seen to narrow.
REACH = 3
PLACES = 3
CURVE = "1 / (1 + np.exp(-f))"


def estimate_parts(
    slopes: np.ndarray, truth: float, span: tuple[float, float], binary: bool
) -> list[Part]:
    mean = fixed(slopes.mean(), 2)
    spread = fixed(slopes.std(ddof=1) if len(slopes) > 1 else np.nan, 3)
    alt = f"Histogram of simulated slopes. They average {mean}, and the truth is {plain(truth)}."
    drawn = estimates_figure(slopes, truth, span, "logistic" if binary else "linear")
    stats = [Stat("Average slope", mean), Stat("Spread", spread, "standard deviation")]
    return [Chart(drawn, alt), Stats(stats)]


def sample_note(n: int, repeats: int, seed: int) -> str:
    return f"Simulated: {counted(repeats, 'sample')} of {n:,} rows, from seed {seed}."


@exhibit
def slope_simulation(
    n: int = 20, repeats: int = 100, seed: int = 1, binary: bool = False
) -> list[Part]:
    """The slopes fitted to many simulated samples of n rows, around the true slope."""
    slopes = sampled_slopes(n, repeats, seed, binary)
    caption = f"{sample_note(n, repeats, seed)} The first sample's slope is {fixed(slopes[0], 2)}."
    span = SLOPE - REACH, SLOPE + REACH
    return [*estimate_parts(slopes, SLOPE, span, binary), Text(caption, "caption")]


def estimates_figure(
    estimates: np.ndarray, truth: float, span: tuple[float, float], kind: str
) -> Figure:
    """`span` is the least that the axis covers, so that two pictures can be compared."""
    low, high = min(span[0], estimates.min()), max(span[1], estimates.max())
    # A narrow pile gets fewer bins, so that each is still wide enough to see.
    bins = int(np.clip(70 * np.ptp(estimates) / (high - low), 1, 18))
    colour = palette.MODEL_COLOUR[kind]
    drawn = histogram_figure(estimates, "Estimated slope", bins, 240)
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


@lesson_code
def slope_simulation_code(
    n: int = 20, repeats: int = 100, seed: int = 1, binary: bool = False
) -> Snippet:
    """The slopes fitted to many simulated samples."""
    slopes = sampled_slopes(n, repeats, seed, binary)
    body = [
        Code("x <- runif(n)", "x = draws.runif(n)"),
        assign("f", f"{INTERCEPT} {plus(SLOPE)} * x"),
        draw_outcome(binary),
    ]
    code = [simulator(body, ["x", "y"]), replicate("slopes", ["x"], n, repeats, seed, binary)]
    drawing = Code(
        f"hist(slopes)\nabline(v = {SLOPE})",
        f"go.Figure(go.Histogram(x=slopes)).add_vline({SLOPE}).show()",
    )
    figures = {
        "first": (Code("slopes[[1]]", "slopes[0]"), slopes[0]),
        **mean_and_spread("slopes", slopes),
    }
    return results.figures(joined([*code, drawing], "\n\n"), figures, PLACES)


def plus(value: float) -> str:
    return f"{'-' if value < 0 else '+'} {exact(abs(value))}"


def assign(name: str, value: str) -> Code:
    return Code(f"{name} <- {value}", f"{name} = {value.replace('rnorm', 'draws.rnorm')}")


def set_seed(seed: int) -> Code:
    return Code(f"set.seed({seed})", f"draws = RDraws({seed})")


def draw_outcome(binary: bool) -> Code:
    if binary:
        return Code("y <- rbinom(n, 1, plogis(f))", f"y = draws.rbinom({CURVE})")
    return assign("y", "f + rnorm(n)")


def simulator(body: list[Code], columns: list[str], arguments: str = "n") -> Code:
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


def replicate(
    name: str, predictors: list[str], n: int, repeats: int, seed: int, binary: bool
) -> Code:
    """Collects the slope of the first predictor."""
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
    return joined([set_seed(seed), Code(r, python)])


def mean_and_spread(name: str, slopes: np.ndarray) -> dict[str, tuple[Code, float]]:
    spread = float(slopes.std(ddof=1)) if len(slopes) > 1 else np.nan
    return {
        f"mean_{name}": (Code(f"mean({name})", f"np.mean({name})"), float(slopes.mean())),
        f"sd_{name}": (Code(f"sd({name})", f"np.std({name}, ddof=1)"), spread),
    }
