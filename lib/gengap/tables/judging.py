"""When does one model clearly beat another?"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from gengap.arguments import Array
from gengap.tables.comparison import Score
from gengap.tables.contenders import MODELS
from gengap.tables.study import Study

# Standard errors by which a model must lead: Breiman's rule of one, and more for the network, whose
# errors vary with its random start too. A needless model pays for its parameters on the test rows,
# so it gets this far ahead only two or three times in a hundred.
BARS = {"regression": 1, "network": 1.5}


@dataclass(frozen=True)
class Gain:
    """How much lower a challenger's error is, as a share of its rival's."""

    share: float
    doubt: float  # One standard error, widened if it rests on few clusters.

    def clear(self, bar: float = 1) -> bool:
        return self.share > max(bar * self.doubt, 0.01)


class Judge:
    def __init__(self, study: Study) -> None:
        self._study, self._clusters, y = study, study.ties.clusters, study.y - study.y.mean()
        steps = np.diff(y[np.sort(np.unique(study.ties.copies, return_index=True)[1])])
        memory = 1 - np.mean(steps**2) / (2 * y.var())  # Each row's correlation with the next.
        self.follows_order = bool(memory > max(0.15, 2.5 / np.sqrt(len(steps))))
        self.drifts = self.follows_order and study.time is not None

    def winner(self, scores: dict[str, Score]) -> str:
        """The simplest model that no other clearly beats."""
        return next(
            name
            for place, name in enumerate(MODELS)
            if not any(self.beats(scores[k], scores[name], BARS[k]) for k in MODELS[place + 1 :])
        )

    def beats(self, challenger: Score, rival: Score, bar: float) -> bool:
        level = self.gain(challenger, rival)
        if not self.drifts:
            return level.clear(bar)
        # Any two series that drift will seem related. So the challenger must also follow the
        # changes from row to row, or else do better than the date alone can.
        changes = self.gain(challenger, rival, changes=True)
        beyond_dates = challenger.test < 0.8 * self._by_date_alone(challenger)
        return (changes.clear(bar) and level.share > 0) or (level.clear(bar) and beyond_dates)

    def gain(self, challenger: Score, rival: Score, changes: bool = False) -> Gain:
        ours, theirs = (self._losses(score, changes) for score in (challenger, rival))
        tested = ~np.isnan(ours)
        if (clusters := np.unique(self._clusters[tested], return_inverse=True)[1]).max(
            initial=0
        ) < 1:
            return Gain(0, np.inf)
        differences, found = (theirs - ours)[tested], clusters.max() + 1
        sums = np.bincount(clusters, differences - differences.mean())
        doubt = np.sqrt(sums @ sums * found / (found - 1)) / len(differences)
        # Beside the target's own spread, a gain in the sixth decimal place is no gain.
        whole = max(theirs[tested].mean(), 0.01 * self._study.y.var())
        return Gain(differences.mean() / whole, doubt * stdtrit(found - 1, 0.975) / 1.96 / whole)

    def _losses(self, score: Score, changes: bool) -> Array:
        if changes:
            steps = [np.diff(misses, prepend=np.nan) for misses in score.misses]
            score = Score(score.splits, steps)
        return np.mean(score.by_row(len(self._study.y)) ** 2, axis=0)

    def _by_date_alone(self, score: Score) -> float:
        """The error of a line drawn across each block, between the training rows on either side."""
        y, misses = self._study.y, []
        for split in score.splits:
            window = np.ones(max(1, len(split.train) // 40))
            near = np.convolve(y[split.train], window, "same")
            near /= np.convolve(np.ones(len(near)), window, "same")
            misses.append(np.interp(split.test, split.train, near) - y[split.test])
        return float(np.mean(np.concatenate(misses) ** 2))
