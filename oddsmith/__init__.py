"""Learn and teach logistic regression, with numbers that match R's."""

from oddsmith.basics.errors import InputError
from oddsmith.stats.api import compare, cross_table, describe
from oddsmith.tables import read_table

__all__ = ["InputError", "compare", "cross_table", "describe", "read_table"]
