PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint

play: .venv/installed
	@$(BIN)/fortyfives play $(ARGS)

test: .venv/installed
	$(BIN)/pytest -q

lint: .venv/installed
	$(BIN)/pip install --quiet --editable ".[lint]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	@echo "Installing fortyfives into .venv (the first time takes a minute) ..."
	@$(BIN)/pip install --quiet --editable ".[expert,test]"
	@touch $@
