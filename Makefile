PYTHON ?= python3
BIN := .venv/bin
WORKERS ?= auto
PYTEST := $(BIN)/python -m pytest --numprocesses=$(WORKERS) --maxprocesses=4 --dist=worksteal

.PHONY: run demo install test test-all lint constraints translations

# make run ARGS="--host 0.0.0.0 --port 8080"
run: .venv/run.stamp
	@exec $(BIN)/python manage.py serve $(ARGS)

# A throwaway site with a month of simulated play: make demo ARGS="--port 8080"
# `env -i` keeps a real site's settings from it. Its commands run in the background, because a
# shell acts on a signal only while it waits.
demo: ALONE = env -i PATH="$$PATH" HOME="$$HOME" LD_LIBRARY_PATH="$$LD_LIBRARY_PATH" \
	ACESUP_DATA_DIR="$$folder" $(BIN)/python manage.py
demo: .venv/run.stamp
	@folder=$$(mktemp -d) || exit; \
	trap 'rm -rf "$$folder"' EXIT; \
	trap 'trap "" HUP INT TERM; kill $$! 2>/dev/null; wait; exit 0' HUP INT TERM; \
	echo "Making a demo in $$folder, which is removed when it stops."; \
	$(ALONE) migrate --verbosity 0 & wait $$! || exit; \
	$(ALONE) demo --port 8001 $(ARGS) & wait $$!

# The requirements and all the test tools.
install: .venv/test.stamp node_modules/.package-lock.json

# make test ARGS="tests/games/engine -x"
test: .venv/test.stamp
	$(PYTEST) -m "not slow" $(ARGS)

# Also runs the slow tests: whole sites, every page in a browser, and the scripts under Node.js.
test-all: install
	npm test --silent
	$(PYTEST) $(ARGS)

lint: export DJANGO_SETTINGS_MODULE = tests.settings
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check templates
	$(BIN)/djlint --lint templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npm run --silent check

# Adds new messages to every language's catalogues, drops unused ones, and compiles them. It needs
# GNU gettext. The compiled catalogues are committed, so that a site does not.
translations: export DJANGO_SETTINGS_MODULE = tests.settings
translations: IGNORE := $(addprefix --ignore=,'.*' benchmarks build dist docs node_modules tests)
translations: EXTRACT = makemessages --all --add-location=file --no-obsolete --no-wrap $(IGNORE)
translations: .venv/test.stamp
	$(BIN)/python manage.py $(EXTRACT) --extension=py,html,txt,webmanifest
	$(BIN)/python manage.py $(EXTRACT) --domain=djangojs
	$(BIN)/python manage.py compilemessages --verbosity=0 $(IGNORE)
	@for file in acesup_site/locale/*/*/*.po; do msgfmt --statistics -v -o /dev/null $$file; done

# Pins the versions that are tested and installed. ARGS="--upgrade" moves them to the newest.
constraints: .venv/test.stamp
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make constraints" -o constraints.txt $(ARGS) \
		requirements.txt requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt constraints.txt | $(BIN)/python
	@echo "Installing dependencies into .venv"
	@$(BIN)/python -m pip install --quiet -c constraints.txt -r requirements.txt
	@touch $@

.venv/test.stamp: requirements-dev.txt .venv/run.stamp
	@echo "Installing test tools into .venv"
	@$(BIN)/python -m pip install --quiet -c constraints.txt -r requirements.txt -r requirements-dev.txt
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
