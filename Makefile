PYTHON ?= python3
BIN := .venv/bin
RUN := runs/solitaire-$(shell date +%Y%m%d-%H%M%S)
TORCH := torch==2.13.0
SIDE_BY_SIDE := --numprocesses auto --maxprocesses 4 --dist loadfile
# The tests start many processes, each of which would otherwise parse all of our sources.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: train test test-thorough test-integrations test-lowest bench generated pictures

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
	THOROUGH=1 $(BIN)/pytest $(SIDE_BY_SIDE)

test-integrations: .venv/installed .venvs/trainers/installed .venvs/rllib/installed .venvs/language/installed
	$(BIN)/pytest tests/integrations --numprocesses 2

test-lowest: .venvs/lowest/installed
	.venvs/lowest/bin/pytest $(SIDE_BY_SIDE)

bench: .venv/installed
	$(BIN)/moondeck bench --chart docs/pictures/speed.png --overwrite

generated: .venv/installed
	$(BIN)/python -m tests.generated

pictures: .venv/installed
	$(BIN)/python examples/pictures.py docs/pictures

.venv/installed: pyproject.toml Makefile
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(TORCH)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

EXTRAS := .
.venvs/trainers/installed: EXTRAS := .[train,openspiel]
.venvs/language/installed: EXTRAS := .[llm]
.venvs/%/installed: examples/integrations/requirements-%.txt pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet $(TORCH)
	$(@D)/bin/pip install --quiet --editable "$(EXTRAS)" --requirement $<
	touch $@

# Each "name>=version" in pyproject.toml becomes name==version.
.venvs/lowest/installed: pyproject.toml
	$(PYTHON) -m venv $(@D)
	grep -oE '"[A-Za-z0-9_-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' > $(@D)/lowest.txt
	$(@D)/bin/pip install --quiet --constraint $(@D)/lowest.txt --editable ".[dev]"
	touch $@
