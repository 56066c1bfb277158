"""Running the contenders through the splits, and keeping their misses on the test rows."""

from collections.abc import Generator
from dataclasses import dataclass, field

import numpy as np
from scipy.special import stdtrit

from gengap import splits
from gengap.arguments import Array
from gengap.tables.contenders import HIDDEN, MODELS, Contenders, Predictor
from gengap.tables.folds import Split, folds
from gengap.tables.study import Study
from gengap.threads import one_thread

SHARES, SIZES = (0.125, 0.25, 0.5, 1), (1, 3, HIDDEN, 12)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float  # The ends of a 95% interval.
    high: float


@dataclass
class Score:
    """How one model fared. Each list has an entry for each split."""

    splits: list[Split] = field(default_factory=list)
    misses: list[Array] = field(default_factory=list)
    trainings: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)

    def add(self, predict: Predictor, study: Study, split: Split) -> None:
        seen, unseen = (predict(study.cells[r]) - study.y[r] for r in (split.train, split.test))
        self.splits.append(split)
        self.misses.append(unseen)
        self.trainings.append(float(np.mean(seen**2)))
        self.sizes.append(len(seen))

    def first(self, k: int) -> Score:
        return Score(self.splits[:k], self.misses[:k], self.trainings[:k], self.sizes[:k])

    @property
    def training(self) -> float:
        return float(np.mean(self.trainings))

    @property
    def test(self) -> float:
        return float(np.mean(np.concatenate(self.misses) ** 2))

    def by_row(self, n: int) -> Array:
        """The misses, as repeats × rows, with NaN for a row that was not tested."""
        table = np.full((self.splits[-1].repeat + 1, n), np.nan)
        for split, misses in zip(self.splits, self.misses, strict=True):
            table[split.repeat, split.test] = misses
        return table

    def error(self, k: int) -> Estimate:
        """Nadeau and Bengio's (2003) interval, which allows for the rows that splits share.

        It is drawn round the logarithm, since a mean of squares errs further upward than down.
        """
        sums, rows = np.transpose([(misses @ misses, len(misses)) for misses in self.misses])
        variances = [0.0]
        for places in np.transpose([split.place for split in self.splits]):  # By time, by group.
            fold = np.unique(places, return_inverse=True)[1]
            if (J := fold.max() + 1) > 1:
                errors = np.bincount(fold, sums) / (weights := np.bincount(fold, rows))
                spread = np.average((errors - self.test) ** 2, weights=weights) * J / (J - 1)
                variances.append(spread * (1 / J + 1 / (k - 1)))
        doubt = np.sqrt(max(variances)) / (self.test or 1)
        reach = np.exp(min(stdtrit(k - 1, 0.975) * doubt, 20))
        return Estimate(self.test, self.test / reach, self.test * reach)


@dataclass(frozen=True)
class Results:
    folds: int
    scores: dict[str, Score]
    by_share: dict[str, list[Score]]  # For regression and the network, on parts of the rows.
    by_size: list[Score]  # For networks of each of the SIZES.


def compare(study: Study) -> Generator[float, None, Results]:
    """Yields the share of the work that is done, after each fit."""
    rng, parcels = np.random.default_rng(study.seed), study.ties.parcels
    every, k = folds(study.ties, rng)
    scores = {name: Score() for name in MODELS}
    by_share = {name: [Score() for _ in SHARES[:-1]] for name in MODELS[1:]}
    by_size = {size: Score() for size in SIZES if size != HIDDEN}
    # The curves need only one repeat, or for a large table, whose splits agree well, a part of it.
    few = min(sum(split.repeat == 0 for split in every), 3 if len(study.y) > 3000 else 99)
    steps, done = len(every) + 6 * few, 0
    for place, split in enumerate(every):
        with one_thread():
            fits = Contenders(study, split.train, parcels, int(rng.integers(2**30)))
            for name, score in scores.items():
                score.add(fits.model(name), study, split)
        yield (done := done + 1) / steps
        if place >= few:
            continue
        for size, score in by_size.items():
            with one_thread():
                score.add(fits.network(size), study, split)
            yield (done := done + 1) / steps
        for index, rows in enumerate(_subsets(split.train, study.ties.clusters, rng)):
            with one_thread():
                fits = Contenders(study, rows, parcels, int(rng.integers(2**30)))
                for name, curve in by_share.items():
                    curve[index].add(fits.model(name), study, Split(rows, split.test, 0))
            yield (done := done + 1) / steps
    for name, curve in by_share.items():
        curve.append(scores[name].first(few))
    by_size[HIDDEN] = scores["network"].first(few)
    return Results(k, scores, by_share, [by_size[size] for size in SIZES])


def _subsets(
    rows: splits.Index, clusters: splits.Index, rng: np.random.Generator
) -> list[splits.Index]:
    """Growing parts of the training rows, taken a cluster at a time."""
    order = rows[np.argsort(rng.permutation(clusters.max() + 1)[clusters[rows]], kind="stable")]
    return [np.sort(order[: max(4, round(share * len(rows)))]) for share in SHARES[:-1]]
