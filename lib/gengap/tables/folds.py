"""Repeated splits in which no test row has a relation among the training rows."""

from dataclasses import dataclass

import numpy as np

from gengap import splits
from gengap.splits import Index

FOLDS, TIME_BLOCKS, CROSSED = 5, 8, 4


@dataclass(frozen=True)
class Ties:
    """Labels from 0 upward, which rows share with their copies, their group or their moment."""

    copies: Index
    groups: Index | None = None
    times: Index | None = None

    @property
    def clusters(self) -> Index:
        """Rows that count as one piece of evidence."""
        other = self.groups if self.groups is not None else self.times
        joined = splits.joined(self.copies, *([] if other is None else [other]))
        return joined if other is None or np.bincount(joined).max() < len(joined) / 3 else other

    @property
    def parcels(self) -> Index:
        """Rows that stay together when training rows are split again, for validation."""
        if self.times is None or self.groups is not None:
            return self.clusters
        return splits.blocks_of(self.times, 3 * TIME_BLOCKS)


@dataclass(frozen=True)
class Split:
    train: Index
    test: Index
    repeat: int  # Within one repeat, no row is tested twice.
    place: tuple[int, ...] = ()  # Its fold, or its block of time and its block of groups.


def folds(ties: Ties, rng: np.random.Generator) -> tuple[list[Split], int]:
    """The splits, and the number of folds into which each repeat cuts the rows."""
    n, clusters = len(ties.copies), ties.clusters
    if ties.times is None:
        k = min(FOLDS, found := int(clusters.max()) + 1)
        repeats = 1 if found == k else 4 if n <= 500 else 2 if n <= 2000 else 1
        cuts = [[_dealt(clusters, k, rng)] for _ in range(repeats)]
    elif ties.groups is None:
        cuts = [[_blocks(ties.times, TIME_BLOCKS)]]
    else:  # A test row must be from a new group and a new time at once.
        middles = np.bincount(ties.groups, ties.times) / np.bincount(ties.groups)
        in_order = middles.argsort(kind="stable").argsort()[ties.groups]
        cuts = [[_blocks(ties.times, CROSSED), _blocks(in_order, CROSSED)]]
    made = []
    for repeat, ways in enumerate(cuts):
        for cell in np.unique(places := np.transpose(ways), axis=0):
            test = (places == cell).all(axis=1)
            train = (places != cell).all(axis=1) & ~np.isin(ties.copies, ties.copies[test])
            if len(np.unique(ties.copies[train])) >= 4:
                place = tuple((cell + FOLDS * repeat).tolist())
                made.append(Split(np.flatnonzero(train), np.flatnonzero(test), repeat, place))
    if len(made) < 2:
        raise ValueError(
            "Too few rows are left to train on when each group and time is kept whole: "
            "collect more, or give group=None or time=None."
        )
    return made, max(2, min(len(np.unique(way)) for way in cuts[0]))


def _dealt(clusters: Index, k: int, rng: np.random.Generator) -> Index:
    fold = np.empty_like(clusters)
    for number, rows in enumerate(splits.deal(clusters, np.full(k, 1 / k), rng)):
        fold[rows] = number
    return fold


def _blocks(order: Index, blocks: int) -> Index:
    return order if order.max() < blocks else splits.blocks_of(order, blocks)
