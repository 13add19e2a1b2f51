"""What a residual plot shows when a straight line is fitted to points that bend."""

from oddsmith.basics.wording import fixed, plain
from oddsmith.display.charts import axis, figure, model_line, row_dots
from oddsmith.display.parts import Chart, Heading, Part, SideBySide, Text
from oddsmith.listings.r_printing import r_scalar
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import exact, lines
from oddsmith.stats.bent_line import POINTS, SEED, bent_line
from oddsmith.topics.registry import exhibit, lesson_code
from oddsmith.topics.residuals import HEIGHT, residual_figure


@exhibit
def line_and_residuals(bend: float) -> list[Part]:
    """Simulated points with a bend in them, their fitted line and its residual plot."""
    points = bent_line(bend)
    shape = "scatter evenly around 0" if bend == 0 else f"follow a bend of {plain(bend)}"
    traces = [row_dots(points.x, points.y), model_line("linear", points.x, points.fitted)]
    scatter = Chart(
        figure(traces, axis("x"), axis("y"), HEIGHT),
        f"{POINTS} simulated points and the straight line fitted to them.",
    )
    leftovers = Chart(
        residual_figure("linear", points.fitted, points.y - points.fitted),
        f"Against the fitted values, the residuals {shape}.",
    )
    return [
        SideBySide(
            [[Heading("The data and the line"), scatter], [Heading("The residuals"), leftovers]]
        ),
        Text(f"Simulated data. The line's R² is {fixed(points.r_squared, 2)}.", "caption"),
    ]


@lesson_code
def bent_line_code(bend: float) -> Snippet:
    """Simulates points with a bend, fits a line and plots its residuals."""
    r = lines(
        f"set.seed({SEED})",
        f"x <- seq(0, 10, length.out = {POINTS})",
        f"noise <- qnorm(sample({POINTS}) / {POINTS + 1})  # Bell-shaped noise, in random order.",
        f"y <- 3 * x + {exact(bend)} * (x - 5)^2 + noise",
        "straight <- lm(y ~ x)",
        "plot(fitted(straight), resid(straight))",
        "round(summary(straight)$r.squared, 2)",
    )
    python = lines(
        f"x = np.linspace(0, 10, {POINTS})",
        f"noise = stats.norm.ppf((r_sample({POINTS}, seed={SEED}) + 1) / {POINTS + 1})",
        f"y = 3 * x + {exact(bend)} * (x - 5) ** 2 + noise",
        "straight = sm.OLS(y, sm.add_constant(x)).fit()",
        "px.scatter(x=straight.fittedvalues, y=straight.resid).show()",
        "print(round(straight.rsquared, 2))",
    )
    r_squared = round(bent_line(bend).r_squared, 2)
    return Snippet(r, python, r_scalar(r_squared), str(r_squared))
