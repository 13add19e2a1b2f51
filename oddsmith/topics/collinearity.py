"""How much each predictor overlaps with the others."""

from oddsmith.basics.wording import fixed, listed
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text
from oddsmith.display.row_names import training_note
from oddsmith.listings import refits, terms
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, lines, literal, python_call
from oddsmith.stats.collinearity import variance_inflation
from oddsmith.stats.term_tests import whole_terms
from oddsmith.topics.registry import exhibit, lesson_function, model_code

HIGH_VIF = 5


@exhibit
def vif_table(model: Model) -> list[Part]:
    """Variance inflation factors, as R's car::vif() gives them."""
    found, every = variance_inflation(model.fit), whole_terms(model.sample.design)
    rows = [
        [term.label, fixed(vif, 2), str(df), fixed(adjusted, 2)]
        for term, (vif, df, adjusted) in zip(every, found.itertuples(index=False), strict=True)
    ]
    caption = (
        "A VIF of 4 means that overlap with the other predictors makes a coefficient's variance 4 "
        "times as large, and so doubles its standard error. 1 means no overlap."
    )
    if (found["df"] == 1).all():
        table, measure = Table(["Term", "VIF"], [row[:2] for row in rows], caption), "a VIF"
    else:
        caption += (
            " A term with several coefficients gets one generalized VIF. The last column, squared, "
            "can be read as an ordinary VIF."
        )
        table = Table(["Term", "GVIF", "df", "GVIF^(1/(2 df))"], rows, caption)
        measure = "the equivalent of a VIF"
    high = [t.label for t, size in zip(every, found["adjusted"], strict=True) if size**2 > HIGH_VIF]
    words = f"No term has {measure} above {HIGH_VIF}, a common rule of thumb for concern."
    if high:
        words = (
            f"{listed(high)} {'have' if high[1:] else 'has'} {measure} above {HIGH_VIF}, a common "
            "rule of thumb for concern. Overlap makes single coefficients imprecise. It does not "
            "bias them, or harm the predictions."
        )
        if any(term.within for term in every):
            words += " An interaction or a square overlaps with its own parts, which is no fault."
    return [Text(words), table, *training_note([model])]


@model_code
def vif_code(named: NamedModel) -> Snippet:
    """Variance inflation factors, with no package needed."""
    sample, name = named.model.sample, named.names.model
    r = lines(
        f"overlap <- cov2cor(vcov({name})[-1, -1])",
        f'term <- attr(model.matrix({name}), "assign")[-1]',
        "part <- function(own) det(overlap[own, own, drop = FALSE])",
        "vif <- sapply(unique(term), function(i) part(term == i) * part(term != i) / det(overlap))",
        "shown <- cbind(vif, df = tabulate(term), adjusted = vif^(0.5 / tabulate(term)))",
        f"rownames(shown) <- labels(terms({name}))",
    )
    widths = [f"{literal(t.name).python}: {len(t.places)}" for t in whole_terms(sample.design)]
    python = lines(
        f"spread = np.asarray({name}.bse)[1:]",
        f"overlap = np.asarray({name}.cov_params())[1:, 1:] / np.outer(spread, spread)",
        python_call("df = pd.Series({", widths, "})"),
        "term = df.index.repeat(df)",
        "def part(own):",
        "    return np.linalg.det(overlap[own][:, own])",
        "vif = [part(term == i) * part(term != i) / np.linalg.det(overlap) for i in df.index]",
        'shown = pd.DataFrame({"vif": vif, "df": df, "adjusted": vif ** (0.5 / df)})',
    )
    pieces = [comment("Variance inflation factors, as from R's car::vif()."), Code(r, python)]
    labels = terms.r_term_labels(sample)
    return refits.printing(pieces, variance_inflation(named.model.fit), labels)


@lesson_function
def vif(model: Model) -> dict[str, float]:
    """Each term's variance inflation factor, generalized for a category: vif(logit)["age"]."""
    return variance_inflation(model.fit)["vif"].to_dict()
