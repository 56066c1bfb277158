"""What the recipe gives back: trained networks that work in the user's units."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gengap.arguments import Array
from gengap.evidence import Belief
from gengap.network import Network
from gengap.rows import Scale, checked, table


@dataclass(frozen=True)
class Run:
    """The training of one network."""

    path: Array  # The weights at every step, the start first.
    mu: Array  # The damping with which each step was taken.
    step: int  # The step whose weights are kept.
    reason: str  # Why training ended.
    belief: Belief | None = None  # After Bayesian training, the penalties and what follows.

    @property
    def weights(self) -> Array:
        return self.path[self.step]

    @property
    def last_step(self) -> int:
        return len(self.path) - 1

    def __repr__(self) -> str:
        return f"Stopped at step {self.last_step}, because {self.reason}. Kept step {self.step}."


@dataclass(frozen=True, repr=False)
class Model:
    """The mean of one or more networks, with the scales of their training rows."""

    network: Network
    x_scale: Scale
    y_scale: Scale
    names: list[Any] | None
    runs: tuple[Run, ...] = ()

    def predict(self, X: Any) -> Array:
        return self._outputs([run.weights for run in self.runs], X).mean(axis=0)

    def error(self, rows: Any) -> float:
        """The mean squared error on the pair (X, y)."""
        return float(np.mean((self.predict(rows[0]) - checked("", rows, 1)[1]) ** 2))

    def in_training(self, X: Any, member: int = 0) -> Array:
        """One network's predictions, with a row for each step of its training."""
        return self._outputs(self.runs[member].path, X)

    def curve(self, rows: Any, member: int = 0) -> Array:
        """One network's error on the pair (X, y), at each step of its training."""
        return np.mean((self.in_training(rows[0], member) - checked("", rows, 1)[1]) ** 2, axis=1)

    @property
    def effective_parameters(self) -> float:
        return float(np.mean([belief.effective for belief in self._beliefs()]))

    @property
    def noise(self) -> float:
        """Bayesian training's estimate of the noise, as a standard deviation in y's units."""
        return float(self.y_scale.deviation * np.mean([b.beta**-0.5 for b in self._beliefs()]))

    @property
    def relevance(self) -> Array:
        """For each input, the size of weight that its penalty allows. Near 0, it is shut off."""
        sizes = np.mean([belief.alpha**-0.5 for belief in self._beliefs()], axis=0)
        if len(sizes) == 1:
            raise ValueError("Inputs share one penalty here. Use bayesian(..., relevance=True).")
        return sizes[:-2] * (self.x_scale.deviation > 0)

    def standardise(self, X: Any, name: str = "X") -> Array:
        if (X := table(name, X, self.names)).shape[1] != (wanted := self.network.inputs):
            raise ValueError(
                f"{name} must have {wanted} columns, as in training, not {X.shape[1]}."
            )
        return self.x_scale.standardise(X)

    def __repr__(self) -> str:
        shape = f"{self.network.inputs}-{self.network.hidden}-1"
        return "\n".join(f"{shape} network. {run}" for run in self.runs)

    def _outputs(self, weights: Any, X: Any) -> Array:
        Z = self.standardise(X)
        return self.y_scale.restore(np.array([self.network.predict(w, Z) for w in weights]))

    def _beliefs(self) -> list[Belief]:
        if not (beliefs := [run.belief for run in self.runs if run.belief]):
            raise AttributeError("Only a model from recipe.bayesian has penalties to report on.")
        return beliefs
