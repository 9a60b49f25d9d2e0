PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run up test test-slow lint bench pin

run: $(VENV)/.installed
	$(BIN)/timetiles ingest examples/street-events.csv examples/festivals.xlsx
	@echo
	@$(BIN)/timetiles status
	@echo 'Next: `make up` opens the Dagster UI, and `source $(BIN)/activate` gives you `timetiles`.'

up: $(VENV)/.installed
	$(BIN)/timetiles up

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not slow"

# One more process than cores, as one of them mostly waits for Dagster's daemon.
test-slow: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal -m slow

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# For the options: make bench ARGS=--help
bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv. Moves the pinned set to the newest versions that pyproject.toml allows.
pin:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-annotate --no-header --quiet --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "TimeTiles needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV). The first time takes a minute or two."
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.installed
