PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
# Refreshes src/pizarra/vendor/ if what it is made from has changed.
PACK := $(BIN)/python -m pack
# The tests start many Pythons, which should not each compile Pizarra again.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/pytest

.PHONY: serve quick test lint bench browsers

serve: .venv/installed
	$(PACK)
	$(BIN)/pizarra serve

quick: .venv/installed-dev node_modules/.package-lock.json
	$(PACK)
	$(PYTEST) -n 2 -m 'not browser and not slow'

# Browser tests often wait, so it takes three workers to keep two cores busy.
test: lint
	$(PACK)
	$(PYTEST) -n 3

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(NODE_BIN)/biome ci
	$(NODE_BIN)/tsc

bench: .venv/installed-dev node_modules/.package-lock.json
	$(PACK)
	$(BIN)/python -m bench

browsers: .venv/installed-dev
	$(PACK)
	xvfb-run --auto-servernum --server-args='-screen 0 1400x1000x24' $(BIN)/python -m bench.browsers

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[dev]'
	touch .venv/installed $@

node_modules/.package-lock.json: package-lock.json
	npm ci
