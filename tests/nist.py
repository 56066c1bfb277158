"""Reads a NIST StRD nonlinear regression file, model included."""

import re

import numpy as np

NAMES = {"exp": np.exp, "sin": np.sin, "cos": np.cos, "arctan": np.arctan, "pi": np.pi}


def problem(path):
    """Residuals, their Jacobian, the two starts and the certified values."""
    text = path.read_text()
    left, right = re.search(r"(?s)\n\s*(y|log\[y\])\s*=(.*?)\+\s*e\s*\n", text).groups()
    model = compile(" ".join(right.split()).replace("[", "(").replace("]", ")"), path, "eval")
    *starts, certified, _ = np.loadtxt(re.findall(r"\n\s*b\d+ =(.*)", text)).T
    y, *x = np.loadtxt(path, skiprows=60).T
    y = y if left == "y" else np.log(y)

    def residuals(b):
        values = {f"b{i}": value for i, value in enumerate(b, 1)}
        return eval(model, NAMES | values | {"x": x[0], "x1": x[0], "x2": x[-1]}) - y

    def jacobian(b):  # A complex step gives derivatives that are exact to rounding.
        return np.transpose([residuals(b + 1e-100j * unit).imag * 1e100 for unit in np.eye(len(b))])

    return residuals, jacobian, starts, certified
