"""R's random numbers, so that a seed means the same here as in the student's own R session.

The Python listings print these functions, so they use nothing but numpy.
"""

from functools import lru_cache

import numpy as np


def r_generator(seed: int) -> np.random.MT19937:
    """The Mersenne Twister as R's set.seed(seed) leaves it."""
    words = []
    for _ in range(675):
        seed = (69069 * seed + 1) % 2**32
        words.append(seed)
    generator = np.random.MT19937(0)
    key = np.array(words[51:], dtype=np.uint32)
    generator.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": 624}}
    return generator


def r_sample(n: int, seed: int) -> np.ndarray:
    """R's set.seed(seed); sample(n), counted from 0."""
    generator = r_generator(seed)
    pool, order = list(range(n)), []
    while pool:
        bits = (len(pool) - 1).bit_length()
        # R picks by rejection. This many tries cannot shrink the pool enough to change `bits`.
        tries = len(pool) - 2**bits // 2
        halves = generator.random_raw((tries, 1 + bits // 16)) >> 16
        for pick in ((halves[:, 0] << 16 | halves[:, -1]) % 2**bits).tolist():
            if pick < len(pool):
                order.append(pool[pick])
                pool[pick] = pool[-1]
                pool.pop()
    return np.array(order, dtype=int)


def r_resample(n: int, size: int, seed: int) -> np.ndarray:
    """R's set.seed(seed); sample(n, size, replace = TRUE), counted from 0."""
    generator, bits = r_generator(seed), (n - 1).bit_length()
    picks = np.empty(0, dtype=int)
    while len(picks) < size:
        halves = generator.random_raw((2 * size, 1 + bits // 16)) >> 16
        tries = ((halves[:, 0] << 16 | halves[:, -1]) % 2**bits).astype(int)
        picks = np.append(picks, tries[tries < n])
    return picks[:size]


@lru_cache(maxsize=8)
def shuffled_rows(count: int, seed: int) -> np.ndarray:
    return r_sample(count, seed)
