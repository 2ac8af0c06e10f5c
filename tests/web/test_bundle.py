"""The bundled scripts and styles are safe wherever a page puts them."""

import gzip
import re

import pytest

from generate.web import bundle
from tests.support import ROOT

BUNDLED = ROOT / "generate" / "web" / "bundled"
SCRIPTS = sorted(path.relative_to(BUNDLED).as_posix() for path in BUNDLED.rglob("*.js"))
STYLES = sorted(path.relative_to(BUNDLED).as_posix() for path in BUNDLED.rglob("*.css"))
MOST_GZIPPED_BYTES = 45_000


@pytest.mark.parametrize("entry", SCRIPTS)
def test_a_script_cannot_end_its_element(entry):
    assert not re.search("</script|<!--", bundle.script(entry), re.IGNORECASE)


@pytest.mark.parametrize("entry", SCRIPTS)
def test_a_script_is_strict_and_has_its_own_scope_even_if_not_loaded_as_a_module(entry):
    assert bundle.script(entry).startswith('"use strict";(()=>{')


@pytest.mark.parametrize("entry", SCRIPTS)
def test_a_script_is_one_line_so_that_indenting_it_changes_no_string(entry):
    assert len(bundle.script(entry).splitlines()) == 1


@pytest.mark.parametrize("path", STYLES)
def test_a_style_sheet_is_one_line_that_cannot_end_its_element(path):
    assert not re.search("\n|</", bundle.styles(path))


@pytest.mark.parametrize("path", ["figure.css", "article.css"])
def test_an_articles_styles_start_no_tag_of_hugo_jekyll_or_jinja(path):
    assert not re.search(r"\{[{%#]", bundle.styles(path))


def test_a_pages_script_is_small():
    assert len(gzip.compress(bundle.script("player/main.js").encode())) <= MOST_GZIPPED_BYTES


def test_a_pages_script_carries_the_licence_of_its_library():
    assert re.search("Preact.*MIT.*Copyright.*Permission is", bundle.script("player/main.js"))
