"""Redundant terms found in R's order, and the rest rescaled so that the fit is well conditioned."""

from dataclasses import dataclass

import numpy as np

from oddsmith.stats.counts import Counts, size

# R's tolerance: a column is redundant when less than this share of it is new.
REDUNDANT = 1e-7
# Cross-products lose half the digits, so closer calls than this go to a QR decomposition.
CLEARLY_NEW = 1e-3


@dataclass(frozen=True, eq=False)
class Basis:
    """`(design - centre) @ weights` has orthogonal columns, the first of them all ones.

    `copies` gives, for each redundant term, the combination of the design's columns that is zero.
    """

    centre: np.ndarray
    weights: np.ndarray
    copies: dict[int, np.ndarray]

    def rotate(self, design: np.ndarray) -> np.ndarray:
        return (design - self.centre) @ self.weights

    @property
    def to_terms(self) -> np.ndarray:
        """Turns coefficients on this basis into coefficients of the terms, in their own units."""
        return _uncentred(self.weights, self.centre)


def orthogonalise(design: np.ndarray, counts: Counts = None) -> tuple[Basis, np.ndarray]:
    """The basis, and the design expressed in it. `design` starts with ones and is overwritten."""
    count, width = size(design, counts), design.shape[1]
    # Starting from one row's values makes a constant column exactly zero.
    start = np.r_[0.0, design[0, 1:]]
    design -= start
    mean = np.r_[0.0, np.average(design[:, 1:], axis=0, weights=counts)]
    design -= mean
    centre = start + mean
    weighted = design if counts is None else design * np.sqrt(counts)[:, None]
    products = weighted.T @ weighted
    length = np.sqrt(products.diagonal())
    length[length == 0] = 1.0
    root = _square_root(products / np.outer(length, length), weighted, length)
    kept, copies = _independent_columns(root)
    weights = np.zeros((width, len(kept)))
    triangle = np.asarray(np.linalg.qr(root[:, kept], mode="r"))
    weights[kept] = np.linalg.inv(triangle * np.sign(triangle.diagonal())[:, None])
    weights *= np.sqrt(count) / length[:, None]
    zero_sums = {term: _uncentred(mix / length, centre) for term, mix in copies.items()}
    return Basis(centre, weights, zero_sums), (weights.T @ design.T).T


def _uncentred(combination: np.ndarray, centre: np.ndarray) -> np.ndarray:
    result = combination.copy()
    shift = centre @ combination
    rounding = REDUNDANT * (np.abs(centre) @ np.abs(combination))
    result[0] = np.where(np.abs(result[0] - shift) > rounding, result[0] - shift, 0.0)
    return result


def _square_root(products: np.ndarray, design: np.ndarray, length: np.ndarray) -> np.ndarray:
    """A small matrix whose columns have the same angles between them as the design's."""
    try:
        root = np.linalg.cholesky(products).T
        if root.diagonal().min() > CLEARLY_NEW:
            return root
    except np.linalg.LinAlgError:
        pass
    return np.linalg.qr(design, mode="r") / length


def _independent_columns(root: np.ndarray) -> tuple[list[int], dict[int, np.ndarray]]:
    """Keeps each column that adds something to those before it."""
    kept: list[int] = []
    copies = {}
    span = np.zeros((len(root), 0))
    for term, column in enumerate(root.T):
        new = column - span @ (span.T @ column)
        new -= span @ (span.T @ new)
        novelty = np.linalg.norm(new)
        if novelty > REDUNDANT:
            kept.append(term)
            span = np.column_stack([span, new / novelty])
            continue
        mix = np.zeros(root.shape[1])
        mix[kept] = -np.linalg.lstsq(root[:, kept], column)[0]
        mix[np.abs(mix) < 10 * REDUNDANT] = 0.0
        mix[term] = 1.0
        copies[term] = mix
    return kept, copies
