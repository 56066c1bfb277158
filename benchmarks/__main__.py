"""Everything that users call, against its peers: `uv run --group bench python -m benchmarks`."""

from benchmarks import computing, networks, sliders, starting, tables

for part in (computing, networks, tables, starting):
    part.main()
sliders.main([])
