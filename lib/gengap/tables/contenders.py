"""The three models that `diagnose` compares, fitted to one set of training rows."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from gengap import linear, recipe, splits
from gengap.arguments import Array
from gengap.splits import Index
from gengap.tables.encoding import Encoder
from gengap.tables.study import Study

MODELS = ("mean", "regression", "network")  # The simplest first.
HIDDEN, MEMBERS, MOST_INPUTS = 6, 5, 30

type Predictor = Callable[[Array], Array]


class Contenders:
    """Each model is a function from coded rows to predictions. No other row reaches it."""

    def __init__(self, study: Study, rows: Index, parcels: Index, seed: int) -> None:
        self._encode = Encoder(study.cells[rows], study.coding.labelled, study.log)
        self._X, self._y, self._seed = self._encode(study.cells[rows]), study.y[rows], seed
        self._parcels = parcels[rows]

    def model(self, name: str) -> Predictor:
        if name == "mean":
            return lambda cells: np.full(len(cells), self._y.mean())
        if name == "regression":
            return lambda cells: self._ridge.predict(self._encode(cells))
        return self.network(HIDDEN)

    def network(self, hidden: int) -> Predictor:
        """Each member is stopped by another fifth of the rows, so together they learn from all."""
        X, y, rng = self._narrow(self._X), self._y, np.random.default_rng(self._seed)
        parcels = self._parcels if len(np.unique(self._parcels)) > 1 else np.arange(len(y))
        k = min(MEMBERS, len(np.unique(parcels)))
        held, members = splits.deal(parcels, np.full(k, 1 / k), rng), []
        for member in range(MEMBERS):
            rest = np.delete(np.arange(len(y)), rows := held[member % k])
            rest = rest if len(rest) > 1 else np.arange(len(y))
            parts, seed = (
                ((X[some], y[some]) for some in (rest, rows)),
                MEMBERS * self._seed + member,
            )
            members.append(recipe.early_stopping(next(parts), next(parts), hidden, seed, steps=50))

        def predict(cells: Array) -> Array:
            inputs = self._narrow(self._encode(cells))
            return np.mean([member.predict(inputs) for member in members], axis=0)

        return predict

    @cached_property
    def _ridge(self) -> linear.Fit:
        return linear.tuned_ridge(self._X, self._y, intercept=True)

    def _narrow(self, X: Array) -> Array:
        return X if X.shape[1] <= MOST_INPUTS else X @ self._directions

    @cached_property
    def _directions(self) -> Array:
        """For a wide table: the leading principal components, and regression's own direction."""
        X = self._X
        if len(X) < X.shape[1]:
            vectors = X.T @ np.linalg.eigh(X @ X.T)[1][:, -min(15, len(X) - 1) :]
        else:
            vectors = np.linalg.eigh(X.T @ X)[1][:, -15:]
        return np.column_stack([vectors, self._ridge.weights])
