# Every target makes its own virtual environment. Python 3.11+ and make are needed.
# Linting and bundling also need npm.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
ANALYZE := $(BIN)/generate-analyze
ARTICLE := examples/article/pages
HOSTS := .hosts
CONDA_CREATE := micromamba create --quiet --yes --channel conda-forge
NODE_BIN := .ci/node_modules/.bin
NPM_INSTALL := npm install --no-package-lock --ignore-scripts --no-audit --no-fund
SCRIPTS := generate/web tests/web .ci/bundle.js
# Without work stealing, one core is left with all the browser tests.
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

CODE := $(shell find generate -type f ! -name '*.pyc')
GAMES := $(wildcard examples/*.game)
FIGURES := $(GAMES:examples/%.game=gallery/%.svg)

.PHONY: gallery article article-data article-ending test test-quick test-thorough test-tools test-hosts test-wheel lint bundle keywords phrases bench figures clean
.DELETE_ON_ERROR:

gallery: gallery/index.html

gallery/%.svg: examples/%.game $(CODE) $(VENV)/installed
	@mkdir -p gallery
	$(BIN)/generate $< -o $@

# The folder is a prerequisite so that a deleted example leaves the gallery and its index.
gallery/index.html: $(FIGURES) examples
	rm -f $(filter-out $(FIGURES),$(wildcard gallery/*.svg))
	$(BIN)/generate $(GAMES) -o gallery/ --index

article: $(VENV)/installed-dev
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --quiet --strict --config-file examples/article/mkdocs.yml
	@echo Open examples/article/site/index.html

# This finds the article's ending, puzzles and numbers again. Reread the article if any of them changes.
article-data: article-ending
	$(ANALYZE) puzzles --win-in 1-3 --count 3 --seed 7 -o $(ARTICLE)/puzzles/
	$(ANALYZE) moves -d 2 -o $(ARTICLE)/first-moves.game
	$(BIN)/python examples/article/write_results.py

# This finds the late position from which the article's reader finishes a three-level game.
article-ending: $(VENV)/installed-dev
	$(BIN)/python examples/article/find_ending.py

test: $(VENV)/installed-dev
	$(PYTEST) -m "not thorough and not more_hosts"

test-quick: $(VENV)/installed-dev
	$(PYTEST) -m "not slow and not thorough and not more_hosts"

test-thorough: $(VENV)/installed-dev
	$(PYTEST) -m "thorough and not more_hosts"

# Without svgo, prettier and axe-core, the tests that use them skip. This target also needs npm.
test-tools:
	cd tests/publishing && $(NPM_INSTALL)

# This builds a site with every host that the manual names. It needs micromamba, and about 1.5 GB.
test-hosts: $(VENV)/installed-dev $(HOSTS)/installed
	PATH="$(abspath $(HOSTS))/bin:$$PATH:$(abspath $(HOSTS))/jekyll/bin" FORBID_SKIPS=1 \
	  micromamba run --prefix $(abspath $(HOSTS))/quarto $(PYTEST) -m "" tests/hosts

# The wheel is tested on the Python that is given, as in `make test-wheel PYTHON=/usr/bin/python3`.
test-wheel:
	$(PYTHON) .ci/check_wheel.py

lint: $(VENV)/installed-dev .ci/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(NODE_BIN)/eslint --config .ci/eslint.config.js $(SCRIPTS)
	$(NODE_BIN)/prettier --print-width 100 --log-level warn --check $(SCRIPTS) '!generate/web/bundled'
	$(NODE_BIN)/tsc --project generate/web
	$(NODE_BIN)/tsc --project .ci
	node .ci/bundle.js --check

# Run this after a change to a script or style in generate/web, and commit what it writes.
bundle: .ci/node_modules
	node .ci/bundle.js

keywords: $(VENV)/installed-dev
	$(BIN)/python .ci/write_keywords.py > keywords.tmp
	mv keywords.tmp generate/options/keywords.py
	$(BIN)/ruff format --quiet generate/options/keywords.py

phrases: $(VENV)/installed
	PYTHONUTF8=1 $(BIN)/python .ci/write_phrases.py > docs/phrases.txt

bench: $(VENV)/installed-dev
	$(BIN)/python -m pip install --quiet open_spiel==2.0.2
	$(BIN)/python -m benchmarks

# The SVGs in docs/ and tests/ carry their own games, so each is drawn again from itself.
figures: $(VENV)/installed
	$(BIN)/generate docs/figures/*.svg -o docs/figures/
	$(BIN)/generate tests/golden/*.svg -o tests/golden/

clean:
	rm -rf gallery examples/article/site $(VENV) $(HOSTS) tests/publishing/node_modules .ci/node_modules

.ci/node_modules: .ci/package.json
	cd .ci && $(NPM_INSTALL)
	touch $@

# Each host has an environment of its own, since they need different versions of their libraries.
$(HOSTS)/installed:
	$(CONDA_CREATE) --prefix $(abspath $(HOSTS))/quarto quarto hugo
	$(CONDA_CREATE) --prefix $(abspath $(HOSTS))/jekyll rb-jekyll
	mkdir -p $(HOSTS)/bin
	for host in pelican zensical; do \
	  $(PYTHON) -m venv $(HOSTS)/$$host && \
	  $(HOSTS)/$$host/bin/pip install --quiet --editable '.[raster]' markdown $$host && \
	  ln -sf ../$$host/bin/$$host $(HOSTS)/bin/ || exit; \
	done
	touch $@

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/python -m pip install --quiet --editable '.[all,dev]'
	touch $@
