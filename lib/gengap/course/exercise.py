"""Judging a learner's function: against the right one, and then against the usual mistakes."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

import numpy as np

from gengap.ui.output import explain

type Function = Callable[..., Any]


@dataclass(frozen=True)
class Verdict:
    heading: Literal["Right.", "Not yet.", "Your turn."]
    message: str

    def __bool__(self) -> bool:
        return self.heading == "Right."

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        return f'<p role="status"><b>{self.heading}</b> {escape(self.message)}</p>'


@dataclass(frozen=True)
class Exercise:
    """`mistakes` maps what to tell the learner to a function that makes that mistake."""

    cases: Sequence[tuple[Any, ...]]
    right: Function
    praise: str
    mistakes: dict[str, Function]
    hint: str
    tolerance: float = 1e-6  # Relative. Wider where right answers differ by a convention.

    def judge(self, attempt: Function) -> Verdict:
        try:
            results = self._run(attempt)
        except NotImplementedError:
            return Verdict("Your turn.", "Fill in the function above, and run the cell again.")
        except Exception as error:
            return Verdict("Not yet.", f"Your function raised {explain(error, attempt)}")
        if any(result is None for result in results):
            return Verdict("Not yet.", "Your function gave nothing back. Does it reach a return?")
        wanted = self._run(self.right)
        if not (wrong := self._differences(results, wanted)):
            return Verdict("Right.", self.praise)
        for message, mistake in self.mistakes.items():
            if not self._differences(results, self._run(mistake)):
                return Verdict("Not yet.", message)
        got, right = wrong[0]
        if _kind(got) != _kind(right):
            return Verdict("Not yet.", f"The answer is {_kind(right)}, but yours is {_kind(got)}.")
        return Verdict("Not yet.", self.hint)

    def _run(self, function: Function) -> list[Any]:
        return [function(*deepcopy(case)) for case in self.cases]  # It may change its arguments.

    def _differences(self, results: list[Any], wanted: list[Any]) -> list[tuple[Any, Any]]:
        return [
            (got, right)
            for got, right in zip(results, wanted, strict=True)
            if _kind(got) != _kind(right) or not np.allclose(got, right, self.tolerance, 1e-9)
        ]


def _kind(value: Any) -> str:
    try:
        shape = np.asarray(value).astype(float, casting="same_kind").shape
    except TypeError, ValueError:
        return f"of type {type(value).__name__}"
    return f"an array of shape {shape}" if shape else "one number"
