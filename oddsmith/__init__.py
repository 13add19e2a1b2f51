"""Learn and teach logistic regression, with numbers that match R's."""

from oddsmith.basics.errors import InputError
from oddsmith.stats.comparison import compare
from oddsmith.tables import read_table

__all__ = ["InputError", "compare", "read_table"]
