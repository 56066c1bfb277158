"""The findings in plain sentences, each with the lesson that explains it."""

from dataclasses import dataclass

import numpy as np

from gengap.tables.comparison import Results
from gengap.tables.contenders import MODELS
from gengap.tables.judging import Judge
from gengap.tables.study import Study
from gengap.ui.style import number

TITLES = {"mean": "the mean", "regression": "regression", "network": "the network"}


@dataclass(frozen=True)
class Finding:
    heading: str
    text: str
    lesson: str = ""  # A notebook's name.


def typical_miss(error: float, log: bool) -> float:
    """The root of a mean squared error, in the target's units. On a log scale, a factor."""
    return float(10 ** min(np.sqrt(error), 300) if log else np.sqrt(error))


def findings(study: Study, results: Results, judge: Judge, winner: str) -> list[Finding]:
    found = [_which(study, results, judge, winner), *_too_few(study, results, judge, winner)]
    found += [_overfitting(study, results, winner), _more_rows(results, judge, winner)]
    cautions = list(study.cautions)
    if not cautions and results.scores[winner].test < 0.005 * study.y.var():
        cautions.append("The inputs give the target almost exactly. Was it worked out from them?")
    if judge.follows_order and not (study.time or study.group):
        cautions.append(
            "Neighbouring rows have similar targets. If they are in order of time or place, name "
            "that column as the time or the group, or these errors may be too low."
        )
    return found + [Finding("Take care.", text, "05_validation_wears_out") for text in cautions]


def _miss(error: float, study: Study) -> str:
    return "a factor of " * study.log + number(typical_miss(error, study.log), 3)


def _which(study: Study, results: Results, judge: Judge, winner: str) -> Finding:
    scores, error = results.scores, results.scores[winner].error(results.folds)
    low, high = (number(typical_miss(end, study.log), 3) for end in (error.low, error.high))
    text = (
        f"On new rows it typically misses {study.target!r} by {_miss(error.value, study)} "
        f"(95% interval: {low} to {high}). "
    )
    if winner == "mean":
        text += "Neither regression nor the network clearly does better than ignoring the inputs."
        if judge.drifts and min(score.test for score in scores.values()) < 0.9 * error.value:
            text += " The target drifts with time, and so any input that drifts will seem to help."
        return Finding("Predict the mean.", text, "11_the_lake")
    text += f"Predicting the mean would miss by {_miss(scores['mean'].test, study)}"
    if winner == "regression":
        text += ". The network does not clearly do better."
        return Finding("Use regression.", text, "11_the_lake")
    text += f", and regression by {_miss(scores['regression'].test, study)}."
    return Finding("Use the network.", text, "11_the_lake")


def _too_few(study: Study, results: Results, judge: Judge, winner: str) -> list[Finding]:
    """If a gain of a quarter could be hiding in the noise, a tie says little."""
    scores, clusters = results.scores, int(study.ties.clusters.max()) + 1
    rivals = MODELS[MODELS.index(winner) + 1 :]
    gains = [judge.gain(scores[name], scores[winner]) for name in rivals]
    if clusters >= 30 and all(gain.share + 2 * gain.doubt < 0.25 for gain in gains):
        return []
    kind = "groups" if study.group else "dates" if study.time else "different rows"
    what = f"{len(study.y):,} rows" + f" in {clusters} {kind}" * (clusters < len(study.y))
    text = f"With {what}, luck could have changed this verdict. Treat it as a first guess."
    return [Finding("There are too few rows to tell for sure.", text, "07_choosing_a_model")]


def _overfitting(study: Study, results: Results, winner: str) -> Finding:
    name = "regression" if winner == "mean" else winner
    score, network = results.scores[name], results.scores["network"]
    text = (
        f"{TITLES[name].capitalize()} misses its training rows by {_miss(score.training, study)} "
        f"and new rows by {_miss(score.test, study)}."
    )
    if name != "network":
        text += (
            f" For the network the figures are {_miss(network.training, study)} and "
            f"{_miss(network.test, study)}."
        )
    ratio = score.test / max(score.training, 1e-4 * study.y.var())
    extent = "hardly overfits" if ratio < 1.2 else "overfits" + " a little" * (ratio < 1.6)
    return Finding(f"{TITLES[name].capitalize()} {extent}.", text, "06_the_gap_law")


def _more_rows(results: Results, judge: Judge, winner: str) -> Finding:
    lesson, name = "06_the_gap_law", "regression" if winner == "mean" else winner
    gains = {key: judge.gain(curve[-1], curve[-2]) for key, curve in results.by_share.items()}
    gain, score = gains[name], results.scores[name]
    change = f"{'lowered' if gain.share > 0 else 'raised'} it by {abs(gain.share):.0%}"
    text = f"Doubling the rows, from half to all, {change.replace('it', 'the squared error')}."
    if winner != "mean" and gain.clear() and gain.share > 0.08:
        text += " By the gap law, the next doubling should gain about half as much."
        return Finding("More rows would help.", text, lesson)
    if score.test > 1.25 * score.training and abs(gain.share) + gain.doubt > 0.05:
        text += " That is a rough figure, but there is a gap between the two errors to close."
        return Finding("More rows may help.", text, lesson)
    if name != "network" and gains["network"].clear() and gains["network"].share > 0.15:
        text += f" The network's fell by {gains['network'].share:.0%}, so it may yet overtake."
        return Finding("More rows would help only the network.", text, lesson)
    text += " What remains is noise, or bias: look for better inputs or cleaner measurements."
    return Finding("More rows would help little.", text, "03_bias_and_variance")
