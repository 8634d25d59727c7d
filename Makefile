# MediaPipe's wheels set the range of Pythons.
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 13))
PYTHON ?= $(shell for name in python3.12 python3.11 python3 python; do \
	$$name -c '$(SUPPORTED)' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.run
	$(BIN)/python app.py

test: lint
	$(BIN)/python -m pytest

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@if command -v npm >/dev/null || [ -n "$$CI" ]; then $(MAKE) --no-print-directory node_modules && npm run --silent check; \
	else echo "Skipped the JavaScript checks: they need Node.js 20 or later."; fi

$(BIN)/python:
	@[ -n "$(PYTHON)" ] || { echo "GestureGAN needs Python 3.11 or 3.12. Install one, or name it: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.test: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e '.[dev]'
	touch $@ .venv/.run

node_modules: package.json
	npm install --no-audit --no-fund --no-package-lock
	touch $@
