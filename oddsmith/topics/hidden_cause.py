"""A simulated world with a hidden cause: what leaving it out does, and what intervening does."""

from typing import Any

import numpy as np

from oddsmith.basics.wording import fixed, plain
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, dots, figure
from oddsmith.display.parts import Chart, Heading, Part, Table, Text, side_by_side
from oddsmith.listings import results
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, exact, joined
from oddsmith.stats.simulations import (
    BETAS,
    INTERCEPT,
    Target,
    World,
    intervened_means,
    omitted_slopes,
)
from oddsmith.topics.registry import exhibit, lesson_code
from oddsmith.topics.simulations import (
    CURVE,
    PLACES,
    assign,
    draw_outcome,
    estimate_parts,
    mean_and_spread,
    plus,
    replicate,
    sample_note,
    set_seed,
    simulator,
)

NODES = {"u": (0, 0), "x1": (1, 1), "x2": (1, -1), "y": (2, 0)}
NODE_SIZE = 44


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
    both, alone = omitted_slopes(World(pull, binary), term, n, repeats, seed)
    every = np.r_[both, alone, BETAS[term]]
    span = float(every.min()), float(every.max())
    columns = [
        [
            Heading(f"Slope of {term} in y ~ {model}"),
            *estimate_parts(slopes, BETAS[term], span, binary),
        ]
        for model, slopes in (("x1 + x2", both), (term, alone))
    ]
    return [*side_by_side(columns), Text(sample_note(n, repeats, seed), "caption")]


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
        intervened_means(World(pull, binary), target, at, n, seed) for at in (0, value)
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
    both, alone = omitted_slopes(world, term, n, repeats, seed)
    together = sorted(BETAS, key=lambda name: name != term)
    code = [
        simulator([*_world(world), draw_outcome(binary)], [*BETAS, "y"]),
        replicate("both", together, n, repeats, seed, binary),
        replicate("alone", [term], n, repeats, seed, binary),
    ]
    figures = mean_and_spread("both", both) | mean_and_spread("alone", alone)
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
    before, after = (intervened_means(world, target, at, n, seed) for at in (0, value))
    body = _world(world)
    setting = Code(f"{target} <- rep(value, n)", f"{target} = np.full(n, value)")
    body.insert(["u", "x1"].index(target) + 1, Code(*(f"{s}  # Set by hand." for s in setting)))
    probability = Code(*(f"{s}  # The probability." for s in ("y <- plogis(f)", f"y = {CURVE}")))
    maker = simulator(
        [*body, probability if binary else draw_outcome(False)], [*BETAS, "y"], "n, value"
    )
    runs = [
        joined([set_seed(seed), assign(name, f"simulate({n}, {exact(at)})")])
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


def _world(world: World) -> list[Code]:
    level, slope = world.x2_line
    return [
        assign("u", "rnorm(n)"),
        assign("x1", f"{exact(world.pull)} * u + rnorm(n)"),
        assign("x2", f"{level} {plus(slope)} * u + rnorm(n)"),
        assign("f", " ".join([str(INTERCEPT), *(f"{plus(b)} * {x}" for x, b in BETAS.items())])),
    ]
