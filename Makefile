PYTHON ?= python3
BIN := .venv/bin
RUN := runs/solitaire-$(shell date +%Y%m%d-%H%M%S)

.PHONY: train test bench generated pictures

train: .venv/installed
	$(BIN)/python train.py solitaire --minutes 3 --out $(RUN)
	$(BIN)/python evaluate.py $(RUN) --episodes 10000 --json $(RUN)/evaluation.json
	@echo "The run is in $(RUN)"

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

bench: .venv/installed
	$(BIN)/moondeck bench

generated: .venv/installed
	$(BIN)/python -m tests.generated

pictures: .venv/installed
	$(BIN)/python examples/pictures.py docs/pictures

.venv/installed: pyproject.toml Makefile
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
