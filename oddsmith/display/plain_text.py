"""A lesson's Markdown as plain text, for a picture or a spreadsheet that cannot draw it."""

import re

_PIECE = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"
    r"|(?P<fence>`+)(?P<code>.+?)(?P=fence)"
    r"|\$\$?(?P<math>[^$\s](?:[^$]*[^$\s\\])?)\$\$?(?!\d)"
    r"|(?P<stress>\*{1,3}|\b_{1,3})(?P<stressed>[^\s*_](?:.*?\S)??)(?P=stress)"
    r"|\[(?P<link>[^\]]+)\]\([^)]*\)"
)
_SIGNS = {
    "alpha": "α", "beta": "β", "epsilon": "ε", "mu": "μ", "pi": "π", "sigma": "σ", "times": "×",
    "cdot": "·", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "approx": "≈", "mid": "|",
    "left": "", "right": "", "text": "", "mathrm": "", "operatorname": "", "quad": " ",
}  # fmt: skip


def plain_text(markdown: str) -> str:
    return " ".join(_PIECE.sub(_unmarked, " ".join(markdown.split())).split())


def _unmarked(piece: re.Match[str]) -> str:
    if piece["math"]:
        return _formula(piece["math"])
    if inner := piece["stressed"] or piece["link"]:
        return plain_text(inner)
    return piece["escaped"] or piece["code"].strip()


def _formula(tex: str) -> str:
    """Braces that group become parentheses, so that a fraction or a power keeps its meaning."""
    tex = re.sub(r"\\(?:text|mathrm|operatorname)\{([^{}]*)\}", r"\1", tex).replace("{,}", ",")
    tex = re.sub(r"\\[dt]?frac", "", re.sub(r"\}\s*\{", "}/{", tex))
    tex = re.sub(r"\\([A-Za-z]+)", lambda name: _SIGNS.get(name[1], name[1]), tex)
    tex = re.sub(r"\{([\w.]+)\}", r"\1", re.sub(r"\\[,;! ]", " ", tex))
    return tex.translate(str.maketrans("{}", "()", "\\"))
