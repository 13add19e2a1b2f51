"""Bundled and uploaded data, with their caches."""

from oddsmith.datasets.dataset import Dataset, Model

__all__ = ["Dataset", "Model"]
