PYTHON ?= python3
BIN := .venv/bin
RUN := runs/solitaire-$(shell date +%Y%m%d-%H%M%S)
TORCH := torch==2.13.0
SIDE_BY_SIDE := --numprocesses auto --maxprocesses 4 --dist loadfile
# The tests start many processes, each of which would otherwise parse all of our sources.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: train test test-thorough test-integrations test-lowest test-newest docs tutorial bench generated pictures

train: .venv/installed
	$(BIN)/python train.py solitaire --minutes 3 --out $(RUN)
	$(BIN)/python evaluate.py $(RUN) --episodes 10000 --json $(RUN)/evaluation.json
	@echo "The run is in $(RUN)"

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest $(SIDE_BY_SIDE)

test-thorough: .venv/installed
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	THOROUGH=1 $(BIN)/pytest $(SIDE_BY_SIDE)

test-integrations: .venv/installed .venvs/trainers/installed .venvs/rllib/installed .venvs/language/installed
	$(BIN)/pytest tests/integrations --numprocesses 2

test-lowest: .venvs/lowest/installed
	.venvs/lowest/bin/pytest $(SIDE_BY_SIDE)

test-newest: .venvs/newest/installed
	.venvs/newest/bin/pytest $(SIDE_BY_SIDE)

# Afresh each time, or a link to a heading that has since gone would pass.
docs: .venv/installed
	rm -rf build/docs build/doctrees
	$(BIN)/sphinx-build --quiet --fail-on-warning --conf-dir docs/site --doctree-dir build/doctrees . build/docs
	@echo "Open build/docs/index.html"

# Runs the notebook, and stores its outputs in it for the site to show.
tutorial: .venv/installed
	$(BIN)/jupyter-execute --inplace docs/tutorial.ipynb

bench: .venv/installed
	$(BIN)/moondeck bench --chart docs/pictures/speed.png --overwrite

generated: .venv/installed
	$(BIN)/python -m tests.generated

pictures: .venv/installed
	$(BIN)/python examples/pictures.py docs/pictures

# The range is requires-python's. Any Python can run this, even 2.7.
CHECK_VERSION = -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit( \
	"Moondeck needs Python 3.11 to 3.14, and $(PYTHON) is %d.%d. " % sys.version_info[:2] + \
	"Name another, as in: make $(or $(MAKECMDGOALS),train) PYTHON=python3.12")'

# $(call install,ARGUMENTS) has pip install those into the target's environment. One that works is kept, with its own
# Python. Any other is emptied first, for venv does not replace a Python, and pip takes half a package for a whole one.
define install
@if [ -e $(@D)/unfinished ] || ! $(@D)/bin/python $(CHECK_VERSION) 2>/dev/null; then \
	$(PYTHON) $(CHECK_VERSION) && $(PYTHON) -m venv --clear --without-pip $(@D) && touch $(@D)/unfinished; \
fi
@$(@D)/bin/python -m venv $(@D)
$(@D)/bin/python -m pip install --quiet $(1)
@rm -f $(@D)/unfinished
@touch $@
endef

.venv/installed: pyproject.toml Makefile
	$(call install,$(TORCH) --editable ".[dev]")

.venvs/newest/installed: PYTHON = python3.14
.venvs/newest/installed: pyproject.toml
	$(call install,$(TORCH) --editable ".[dev]")

EXTRAS := .
.venvs/trainers/installed: EXTRAS := .[train,openspiel]
.venvs/language/installed: EXTRAS := .[llm]
.venvs/%/installed: examples/integrations/requirements-%.txt pyproject.toml
	$(call install,$(TORCH) --editable "$(EXTRAS)" --requirement $<)

# Each "name>=version" in pyproject.toml becomes name==version.
.venvs/lowest/installed: pyproject.toml
	@mkdir -p .venvs
	grep -oE '"[A-Za-z0-9_-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' > $(@D).txt
	$(call install,--constraint $(@D).txt --editable ".[dev]")
