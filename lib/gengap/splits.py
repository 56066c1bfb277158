"""Dealing rows out so that those which belong together stay on one side."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gengap.arguments import Array, count

type Index = NDArray[np.intp]


def numbered(name: str, labels: ArrayLike, n: int) -> Index:
    """0, 1, 2, … in place of n labels of any kind, in their sorted order."""
    if (labels := np.asarray(labels)).shape != (n,):
        raise ValueError(f"{name} must have one entry for each of {n} rows, not {labels.shape}.")
    try:
        if (gaps := np.flatnonzero(labels != labels)).size:
            raise ValueError(f"{name} has no value in row {gaps[0]}.")
        return np.unique(labels, return_inverse=True)[1]
    except TypeError:
        raise ValueError(f"{name} has a gap, or mixes numbers with text.") from None


def copies(table: Array, *context: Index) -> Index:
    """A label for each row, which it shares with its exact copies.

    A table of few distinct values has equal rows by chance. They are separate examples, so if
    shuffling each column leaves half as many repeats, each row keeps a label of its own. If it
    leaves some, rows count as copies only where their `context` (a site, a date) agrees too.
    """

    def labels(rows: Array) -> Index:
        packed = np.ascontiguousarray(rows + 0.0).view(f"V{8 * rows.shape[1]}")
        return np.unique(packed.ravel(), return_inverse=True)[1]

    own = np.arange(n := len(table))
    if len(np.unique(table[:, -1])) == n or not (repeats := n - 1 - (found := labels(table)).max()):
        return own
    by_chance = n - 1 - labels(np.random.default_rng(0).permuted(table, axis=0)).max()
    if context and 20 * by_chance > repeats:
        return copies(np.column_stack([*context, table]))
    return own if 2 * by_chance >= repeats > n / 2 else found


def blocks_of(time: Index, blocks: int) -> Index:
    """Stretches of `numbered` times that hold about equally many rows. Equal times share one."""
    sizes = np.bincount(time)
    middles = (sizes.cumsum() - sizes / 2) / len(time)
    return (middles * count("blocks", blocks, 3)).astype(np.intp)[time]


def joined(first: Index, *others: Index) -> Index:
    """Labels for rows that any of these labellings ties together, directly or in a chain."""
    if not others:
        return first
    merged = np.arange(len(first))
    while True:
        before = merged
        for labels in (first, *others):
            lowest = np.full(labels.max() + 1, len(labels))
            np.minimum.at(lowest, labels, merged)
            merged = lowest[labels]
        if np.array_equal(merged := merged[merged], before):
            return np.unique(merged, return_inverse=True)[1]


def deal(groups: Index, shares: ArrayLike, rng: np.random.Generator) -> list[Index]:
    """Row numbers for parts with about these shares. Each gets whole groups, and at least one."""
    n, ends = len(groups), np.cumsum(np.floor(len(groups) * np.asarray(shares)))[:-1]
    sizes, ranks = np.ones(n, np.intp), rng.permutation(n)
    if np.bincount(groups).max() > 1:  # Each group goes where its first row would have.
        _, firsts, groups, sizes = np.unique_all(groups)
        order = np.argsort(ranks[firsts])
        sizes, ranks = sizes[order], np.argsort(order)[groups]
    cuts = np.searchsorted(sizes.cumsum() - sizes / 2, ends)
    place = np.arange(len(cuts))
    cuts = np.maximum.accumulate(cuts - place).clip(1, len(sizes) - len(cuts)) + place
    part = (ranks >= cuts[:, None]).sum(axis=0)
    return [np.flatnonzero(part == index) for index in range(len(cuts) + 1)]
