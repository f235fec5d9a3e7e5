# Every target makes the environment that it needs in .venv. `make PYTHON=/path/to/python` chooses the interpreter.

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --only-binary llvmlite,numba,numpy \
	--constraint constraints.txt --editable
CANDIDATES := python3 python3.15 python3.14 python3.13 python3.12 python3.11 python
# Three workers keep two cores busy, since tests also wait for browsers and servers.
PYTEST := $(BIN)/python -m pytest -n 3 --dist worksteal
FOR_WINDOWS := PYTHONPATH=scripts:scripts/site $(BIN)/python scripts/windows
PYTHON ?= $(shell for python in $(CANDIDATES); do \
	$$python scripts/wheels.py 2>/dev/null && echo $$python && break; done)

.PHONY: play test test-slow test-image test-oldest check check-newest page site pictures windows wine constraints
.NOTPARALLEL:
# Hundreds of processes start in the tests, and each would compile the same sources.
unexport PYTHONDONTWRITEBYTECODE

play: .venv/for-playing page
	@$(BIN)/python -m omba

# Where a script marked with - can't install its programs, their tests skip.
test: check page
	$(BIN)/python scripts/page.py test
	sh scripts/chromium.sh $(BIN)/python
	-sh scripts/servers.sh
	-sh scripts/conda.sh actionlint
	-sh scripts/conda.sh docker-compose
	$(PYTEST) -m 'not slow'

test-slow: .venv/for-developing page site
	sh scripts/chromium.sh $(BIN)/python
	-sh scripts/servers.sh
	-sh scripts/browsers.sh
	$(PYTEST) -m slow

test-image: .venv/for-developing
	sh scripts/conda.sh docker-compose
	sh scripts/image.sh
	$(BIN)/python -m pytest --no-skips tests/test_deploy.py tests/in_image.py

# The tests of the Python package, on exactly the lower bounds. These are for Python 3.11.
OLDEST_TESTS ?= -n 2 $(addprefix tests/,cli coach engine game research server storage tables test_kept_files.py test_promises.py)
test-oldest: .venv/for-developing page
	$(BIN)/python -m venv --clear --without-pip .venv/oldest
	$(BIN)/python scripts/pins.py oldest > .venv/oldest/pins.txt
	$(BIN)/uv pip install --quiet --system-certs --python .venv/oldest --constraint .venv/oldest/pins.txt --editable '.[dev]'
	.venv/oldest/bin/python -m pytest $(OLDEST_TESTS)

check: .venv/for-developing
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/unused.py
	$(BIN)/python -m omba.server.openapi > web/openapi.json
	$(BIN)/python scripts/page.py check

check-newest: .venv/for-developing
	$(BIN)/python -m scripts.resolve

page: | $(BIN)/pip
	@$(BIN)/python scripts/page.py build

site: .venv/for-playing
	@$(BIN)/python scripts/site/build.py --server '$(SERVER)'

pictures: .venv/for-developing site
	$(BIN)/python -m scripts.screenshots

windows: .venv/for-windows site
	$(FOR_WINDOWS)/bundle.py

wine: windows
	$(FOR_WINDOWS)/wine.py -m pytest tests/on_windows.py

constraints: | $(BIN)/pip
	$(BIN)/python -m venv --clear .venv/newest
	.venv/newest/bin/python -m pip install --quiet --editable '.[dev]'
	.venv/newest/bin/python scripts/pins.py installed > constraints.txt
	rm -r .venv/newest

$(BIN)/pip:
	@$(or $(PYTHON),python3) scripts/wheels.py || { echo 'Omba needs another Python, 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python' >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/for-playing: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Omba in .venv. The first time takes about a minute."
	@$(INSTALL) .
	@touch $@

.venv/for-developing: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	@touch $@ .venv/for-playing

.venv/for-windows: Makefile .venv/for-playing
	$(INSTALL) . uv pefile==2024.8.26 py-rattler==0.28.0
	@touch $@
