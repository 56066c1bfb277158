"""Redraw the README's picture from lesson 2: `python -m tools.cover`."""

from tools import build, lessons

if __name__ == "__main__":
    (build.ROOT / "docs" / "peak.png").write_bytes(lessons.load(2).more_data()._repr_png_())
