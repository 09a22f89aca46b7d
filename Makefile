PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: run test lint bench

run: .venv/installed
	$(BIN)/ordimap serve

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@if command -v npx >/dev/null; then $(BIOME) check --error-on-warnings service; \
	elif [ -n "$$CI" ]; then echo "npx is missing" >&2; exit 1; \
	else echo "Skipped the JavaScript's lint, which needs npx."; fi

bench: .venv/installed-dev .peers/cblearn/installed
	$(BIN)/python -m benchmarks.race

# cblearn needs NumPy 1, so it lives apart.
.peers/cblearn/installed:
	$(PYTHON) -m venv .peers/cblearn
	.peers/cblearn/bin/python -m pip install --quiet cblearn==0.4.0
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	touch $@ .venv/installed
