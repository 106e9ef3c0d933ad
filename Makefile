PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint docs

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

docs: .venv/installed
	$(BIN)/python -c "from fortyfives_rules.english.reference import reference_page; print(reference_page(), end='')" > docs/settings.md
	$(BIN)/python -c "from fortyfives_rules.english.cookbook import cookbook_page; print(cookbook_page(), end='')" > docs/cookbook.md

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	@echo "Installing fortyfives into .venv (the first time takes a minute) ..."
	@$(BIN)/pip install --quiet --editable ".[test]"
	@$(BIN)/pip install --quiet --only-binary numba,llvmlite,numpy --editable ".[expert]" \
		2>.venv/expert.log \
		|| echo "Going on without the expert bot: numba could not be installed (see .venv/expert.log)."
	@touch $@
