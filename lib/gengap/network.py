"""A network of three layers: inputs, a hidden layer of tanh units, and one linear output."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gengap.arguments import Array, count


@dataclass(frozen=True)
class Network:
    """f(x) = Σₕ vₕ tanh(Wₕ·x + bₕ) + c, for weights kept in one flat array.

    That array holds each input's weights in turn, then b, v and c. The methods run at every step
    of training, so they take arrays of floats and check nothing: `recipe` does that.
    """

    inputs: int
    hidden: int

    def __post_init__(self) -> None:
        for name in ("inputs", "hidden"):
            object.__setattr__(self, name, count(name, getattr(self, name), 1))

    @property
    def size(self) -> int:
        return self.hidden * (self.inputs + 2) + 1

    @property
    def roles(self) -> NDArray[np.intp]:
        """For each weight, its input's number. Two more stand for b, and for the output layer."""
        return np.minimum(np.arange(self.size) // self.hidden, self.inputs + 1)

    def start(self, rng: np.random.Generator) -> Array:
        """Nguyen and Widrow's start, which spreads the units' bends over the inputs' range.

        Theirs is for inputs within ±1. Standardised ones reach about ±2, so W is halved.
        """
        length = 0.7 * self.hidden ** (1 / self.inputs)
        W = rng.uniform(-1, 1, (self.inputs, self.hidden))
        W *= length / 2 / np.linalg.norm(W, axis=0)
        b, v = rng.uniform(-1, 1, (2, self.hidden))
        return np.concatenate([W.ravel(), length * b, v / 2, [0]])

    def predict(self, w: Array, X: Array) -> Array:
        return w[-self.hidden - 1 : -1] @ self._units(w, X) + w[-1]

    def jacobian(self, w: Array, X: Array) -> Array:
        """The derivative of each prediction (a row) by each weight (a column), in X's type."""
        w = w.astype(X.dtype, copy=False)
        units, first = self._units(w, X), self.inputs * self.hidden
        J = np.empty(
            (self.size, len(X)), X.dtype
        )  # Built on its side, so that long runs lie together.
        slopes = J[first : first + self.hidden]
        np.multiply(1 - units * units, w[-self.hidden - 1 : -1, None], out=slopes)
        np.multiply(X.T[:, None], slopes, out=J[:first].reshape(self.inputs, self.hidden, -1))
        J[first + self.hidden : -1], J[-1] = units, 1
        return J.T

    def _units(self, w: Array, X: Array) -> Array:
        layer = w[: -self.hidden - 1].reshape(-1, self.hidden).T
        sums = layer[:, :-1] @ X.T
        sums += layer[:, -1:]
        return np.tanh(sums, out=sums)
