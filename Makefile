PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

export KEDRO_DISABLE_TELEMETRY := true
export MLFLOW_DISABLE_TELEMETRY := true

.PHONY: run install test lint bench viz mlflow lock

run: $(INSTALLED)
	$(BIN)/kedro run --pipeline=curriculum $(ARGS)

install: $(INSTALLED)

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses=2 --dist=loadfile $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/reference.py --check

bench: $(INSTALLED)
	$(BIN)/python benchmarks/speed.py $(ARGS)

viz: $(INSTALLED)
	$(BIN)/kedro viz run --host 127.0.0.1 --no-browser $(ARGS)

# With its job runner and four workers, the server takes five times the memory.
mlflow: $(INSTALLED)
	MLFLOW_SERVER_ENABLE_JOB_EXECUTION=false $(BIN)/mlflow ui --host 127.0.0.1 --workers 1 \
		--backend-store-uri sqlite:///mlflow.db $(ARGS)

# Pins what is installed. PyTorch picks its own CUDA libraries, which differ by platform.
lock:
	$(BIN)/pip freeze --exclude-editable | grep -viE '^(en.core.web|nvidia-|cuda-|triton)' \
		| sed -E 's/^(torch)( @ .*torch-|==)([0-9.]+).*/\1==\3/' > requirements.txt

$(INSTALLED): pyproject.toml requirements.txt scripts/install_ner.sh
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@# The pip that comes with Python 3.11 takes three times as long over these packages.
	$(BIN)/pip install --quiet --upgrade pip
	$(BIN)/pip install --quiet -r requirements.txt -e '.[masking,vectors,dask,viz,dev]'
	sh scripts/install_ner.sh $(BIN)/python
	touch $@
