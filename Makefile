PYTHON ?= python3
BIN := .venv/bin

.PHONY: play serve app test lint docs

play: .venv/installed
	@$(BIN)/fortyfives play $(ARGS)

serve: .venv/installed
	@$(BIN)/fortyfives serve $(ARGS)

app: dist/app

test: .venv/test-tools node_modules/installed
	@$(MAKE) --silent app || { rm -rf dist/app; echo "Going on without the phone app's tests."; }
	$(BIN)/pytest -q -rs -n auto --dist worksteal

lint: .venv/installed node_modules/installed
	$(BIN)/pip install --quiet --editable ".[lint]"
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings

docs: .venv/installed
	$(BIN)/python -c "from fortyfives_rules.english.reference import reference_page; print(reference_page(), end='')" > docs/settings.md
	$(BIN)/python -c "from fortyfives_rules.english.reference import cookbook_page; print(cookbook_page(), end='')" > docs/cookbook.md
	$(BIN)/python -c "from fortyfives_rules.english.reference import diagnostics_page; print(diagnostics_page(), end='')" > docs/diagnostics.md

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "fortyfives needs Python 3.11 or later. Name one, as in: make play PYTHON=python3.13"; exit 1; }
	$(PYTHON) -m venv .venv
	@echo "Installing fortyfives into .venv (the first time takes a minute) ..."
	@$(BIN)/pip install --quiet --editable ".[web]"
	@$(BIN)/pip install --quiet --only-binary numba,llvmlite,numpy --editable ".[expert]" \
		2>.venv/expert.log && $(BIN)/pip show --quiet numba 2>.venv/expert.log \
		|| echo "Going on without the expert bot: numba could not be installed (see .venv/expert.log)."
	@touch $@

.venv/test-tools: .venv/installed
	@$(BIN)/pip install --quiet --editable ".[test]"
	@$(BIN)/pip install --quiet --editable ".[test-browser]" \
		|| echo "Going on without the tests in a browser: playwright could not be installed."
	@touch $@

dist/app: .venv/installed node_modules/installed dist/wheels \
		$(shell find app/ fortyfives_rules rulesets -name __pycache__ -prune -o -name '* *' -o -print)
	@test -d node_modules/pyodide || { echo "The phone app is built with Node.js 18 or later, and npm."; exit 1; }
	$(BIN)/python app/build.py dist/wheels $@
	@touch $@

dist/wheels: app/packages.txt | .venv/installed
	@rm -rf $@ $@.new
	@$(BIN)/pip download --quiet --dest $@.new --requirement $< --require-hashes --no-deps \
		--only-binary :all: --python-version 3.14 \
		--platform pyemscripten_2026_0_wasm32 --platform manylinux2014_x86_64
	@mv $@.new $@

# The JavaScript linter, the accessibility checker, and Pyodide for the phone app.
node_modules/installed: package.json
	@npm install --silent --no-package-lock --no-audit --no-fund && touch $@ \
		|| echo "Going on without the accessibility checker, which needs npm."
