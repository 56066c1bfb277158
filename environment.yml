# Python comes from conda-forge; the course and its dependencies come from pyproject.toml.
name: gengap
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  - pip:
      - --editable .
