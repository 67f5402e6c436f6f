name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ${{ matrix.os }} # each comes with Google Chrome
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.14"]
        include:
          - os: ubuntu-latest
            python: "3.11"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make test
        if: runner.os != 'Windows'
      - name: Check types and test, without make
        if: runner.os == 'Windows'
        shell: bash # which, unlike PowerShell, stops at the first command that fails
        env:
          OPENBLAS_NUM_THREADS: 1
        run: |
          python -m pip install --editable '.[dev]'
          npm ci
          python -m mypy
          python -m pytest -n 2

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: make lowest

  # The only place where Pyodide's real SciPy and matplotlib meet Pizarra: the tests use a mirror.
  distribution:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make science
