"""Karul and Soyupak's recipe: split, standardise, train, stop, and turn the predictions back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gengap import evidence, splits, trainers
from gengap.arguments import Array, afford, count
from gengap.damping import Damping, Residuals
from gengap.models import Model, Run
from gengap.network import Network
from gengap.rows import Part, Scale, checked, names_of
from gengap.threads import one_thread

type Problem = tuple[Residuals, Callable[[Array], Array]]


def split(
    X: Any,
    y: ArrayLike,
    seed: int = 0,
    *,
    groups: ArrayLike | None = None,
    time: ArrayLike | None = None,
    blocks: int = 8,
) -> tuple[Part, Part, Part]:
    """Training, validation and test rows: a half, a quarter and a quarter, at random.

    Exact copies of a row stay together, and so do rows with one label in `groups`. With `time`,
    the rows are cut into `blocks` stretches of it, and whole stretches are dealt out.
    """
    inputs, targets = checked("", (X, y), least=4)
    ties = [splits.copies(np.column_stack([inputs, targets]))]
    if groups is not None:
        ties.append(splits.numbered("groups", groups, len(targets)))
    if time is not None:
        ties.append(splits.blocks_of(splits.numbered("time", time, len(targets)), blocks))
    if (together := splits.joined(*ties)).max() < 2:
        raise ValueError(
            f"The rows fall into only {together.max() + 1} groups that must stay whole, and a "
            "split needs 3. Give more rows, or only one of groups and time."
        )

    def part(rows: splits.Index) -> Part:
        made = Part(X.iloc[rows] if hasattr(X, "iloc") else inputs[rows], targets[rows])
        made.rows, made.groups = rows, together[rows]
        return made

    # A stream of its own, or rows shuffled with this same seed would be dealt out in order.
    rng = np.random.default_rng((1, 1, count("seed", seed)))
    train, validation, test = map(part, splits.deal(together, [0.5, 0.25, 0.25], rng))
    return train, validation, test


def early_stopping(
    train: Any,
    validation: Any,
    hidden: int,
    seed: int = 0,
    members: int = 1,
    *,
    patience: int = 6,
    steps: int = 100,
) -> Model:
    """Levenberg–Marquardt on `train`, keeping the weights with the lowest error on `validation`.

    Both are pairs (X, y). Several `members` start from different weights, and are averaged.
    """
    model, problem = _prepare(train, hidden, members, steps, rough=True)
    _, y = checked("validation", validation, 1)
    X, y = model.standardise(validation[0], "validation X"), model.y_scale.standardise(y)

    def run(start: Array) -> Run:
        damping, path = Damping(), []

        def validate(w: Array) -> float:
            path.append(w)
            misses = model.network.predict(w, X) - y
            return misses @ misses

        trainer = trainers.levenberg_marquardt(*problem, start, damping)
        stop = trainers.stop_early(trainer, validate, patience, steps)
        return Run(np.array(path), np.array(damping.history), stop.step, stop.reason)

    with one_thread():
        return replace(model, runs=tuple(map(run, _starts(model, seed, members))))


def bayesian(
    train: Any,
    hidden: int,
    seed: int = 0,
    relevance: bool = False,
    members: int = 1,
    *,
    starts: int = 5,
    steps: int = 100,
) -> Model:
    """Training with a penalty that the data choose, so that no rows need be held back.

    With `relevance`, each input has a penalty of its own. Each member is the one of `starts`
    attempts that has the largest evidence.
    """
    starts = count("starts", starts, 1)
    model, problem = _prepare(train, hidden, members, steps)
    groups = model.network.roles * bool(relevance)

    def run(start: Array) -> Run:
        damping, beliefs = Damping(), list[evidence.Belief]()

        def lateness(
            belief: evidence.Belief,
        ) -> float:  # With no rows to judge by, later is better.
            beliefs.append(belief)
            return -len(beliefs)

        stop = trainers.stop_early(
            evidence.train(*problem, start, groups, damping), lateness, 1, steps
        )
        path = np.array([belief.weights for belief in beliefs])
        return Run(
            path, np.array(damping.history[: len(path)]), stop.step, stop.reason, beliefs[-1]
        )

    def best(attempts: Iterator[Run]) -> Run:
        return max(attempts, key=lambda run: run.belief.evidence if run.belief else 0)

    draws = _starts(model, seed, members * starts)
    with one_thread():
        runs = [best(run(next(draws)) for _ in range(starts)) for _ in range(members)]
    return replace(model, runs=tuple(runs))


@dataclass(frozen=True)
class SplitCheck:
    validation: Array  # The two errors, at each step of one training run.
    test: Array
    chance: float  # How often a random sharing-out of the same rows parts the curves as far.

    @property
    def poor(self) -> bool:
        """True for about 1 sound split in 20. Redrawing until it clears uses up the test rows."""
        return self.chance <= 0.05


def check_split(train: Any, validation: Any, test: Any, hidden: int, seed: int = 0) -> SplitCheck:
    """Do the validation and test curves part further, in 20 steps, than chance would have them?

    The number of steps is fixed, since a stop chosen by the validation rows would favour them.
    Groups from `split` are shuffled whole; with under 8 of them held out, it can seldom object.
    """
    model = early_stopping(train, train, hidden, seed, steps=20)
    squares, labels = [], []
    for name, part in [("validation", validation), ("test", test)]:
        y = checked(name, part, 1)[1]
        squares.append((model.in_training(part[0]) - y) ** 2)
        labels.append(np.unique(getattr(part, "groups", range(len(y))), return_inverse=True)[1])
    # A row for each group: its summed squares at each step, and last its size.
    sums = np.vstack(
        [
            np.transpose([*(np.bincount(label, step) for step in steps), np.bincount(label)])
            for steps, label in zip(squares, labels, strict=True)
        ]
    )
    chosen, rng = np.arange(len(sums)) <= labels[0].max(), np.random.default_rng(seed)
    one = np.array([chosen @ sums, *(rng.permutation(chosen) @ sums for _ in range(199))])
    a, b = (np.maximum(s[:, :-1] / s[:, -1:], 1e-300) for s in (one, sums.sum(0) - one))
    apart = abs(np.log(a) - np.log(b)).max(axis=1)
    return SplitCheck(a[0], b[0], float(np.mean(apart >= apart[0] - 1e-9)))


def _prepare(
    train: Any, hidden: int, members: int, steps: int, rough: bool = False
) -> tuple[Model, Problem]:
    """A model with its scales but no weights yet, and its least-squares problem."""
    X, y = checked("train", train, 2)
    network, (n, members) = Network(X.shape[1], hidden), (len(y), count("members", members, 1))
    kept = 3 * members * (count("steps", steps) + 1)
    floats = network.size * (3 * n + kept) + 3 * min(n, network.size) ** 2
    afford(floats, rows=n, inputs=network.inputs, hidden=network.hidden, members=members)
    model = Model(network, Scale.of(X), Scale.of(y), names_of(train[0]))
    X, y = model.x_scale.standardise(X), model.y_scale.standardise(y)
    # Slopes only propose a step, so on a large table half the digits will do, at twice the speed.
    coarse: Any = X.astype(np.float32) if rough and n * network.size > 200_000 else X
    return model, (lambda w: network.predict(w, X) - y, partial(network.jacobian, X=coarse))


def _starts(model: Model, seed: int, number: int) -> Iterator[Array]:
    rng = np.random.default_rng(count("seed", seed))
    return (model.network.start(rng) for _ in range(number))
