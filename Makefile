PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
NODE_BIN := node_modules/.bin
# Refreshes src/pizarra/vendor/ if what it is made from has changed.
PACK := $(BIN)/python -m pack
# The tests start many Pythons, which should not each compile Pizarra again.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/pytest
LOWEST = $(shell sed -n 's/^  "\([a-z0-9-]*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml)

.PHONY: serve quick lowest test science lint bench browsers

serve: $(VENV)/installed
	$(PACK)
	$(BIN)/pizarra serve

quick: $(VENV)/installed-dev node_modules/.package-lock.json
	$(PACK)
	$(PYTEST) -n 2 -m 'not browser and not slow'

# The quick tests, with each dependency at exactly its lower bound. Those have wheels for Python 3.11.
lowest:
	$(MAKE) quick VENV=.venv-lowest PINS='$(LOWEST)'

# Browser tests often wait, so it takes three workers to keep two cores busy.
test: lint
	$(PACK)
	$(PYTEST) -n 3

# The browser tests that need packages: those of the mirror in PIZARRA_PYODIDE, or else Pyodide's own.
science: $(VENV)/installed-dev node_modules/.package-lock.json
	$(PACK)
	$(PYTEST) -rs tests/science/test_*.py

lint: $(VENV)/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(NODE_BIN)/biome ci
	$(NODE_BIN)/tsc

bench: $(VENV)/installed-dev node_modules/.package-lock.json
	$(PACK)
	$(BIN)/python -m bench
	$(BIN)/python -m bench science audience grade

browsers: $(VENV)/installed-dev
	$(PACK)
	xvfb-run --auto-servernum --server-args='-screen 0 1400x1000x24' $(BIN)/python -m bench.browsers

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[dev]' $(PINS)
	touch $(VENV)/installed $@

node_modules/.package-lock.json: package-lock.json
	npm ci
