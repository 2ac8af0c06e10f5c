"""Each part of the package knows only those before it, and loads only what it needs."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from itertools import chain

import pytest

from tests.support import ROOT

PACKAGE = ROOT / "generate"
FLOW = [
    *("errors", "limits", "system", "rules", "scene", "phrases", "syntax", "notes", "options"),
    *(
        "formats",
        "study",
        "records",
        "selection",
        "figures",
        "web",
        "writers",
        "pages",
        "rendering",
        "api",
    ),
    *("analysis", "sites", "sphinx", "cli", "editor", "__main__"),
]
# A notebook asks the game itself for its picture.
EXCEPTIONS = {("rules/game.py", "generate.render")}
# An adapter is only ever loaded by its host, which the user has installed.
HOSTS = {"docutils", "markdown", "mkdocs", "sphinx"}
PACKAGE_NAMES = {"bs4": "beautifulsoup4", "PIL": "pillow", "markdown_it": "markdown-it-py"}


def imports(path):
    """The full name of everything that a file imports, inside its functions too."""
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_of(part):
    paths = [*PACKAGE.glob(f"{part}.py"), *(PACKAGE / part).rglob("*.py")]
    assert paths
    pairs = {(p.relative_to(PACKAGE).as_posix(), name) for p in paths for name in imports(p)}
    return pairs - EXCEPTIONS


def parts_used_by(part):
    ours = (name.split(".") for _, name in imports_of(part) if name.startswith("generate."))
    return {name[1] for name in ours} - {part, "__version__"}


def test_every_part_has_a_place_in_the_flow():
    parts = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {part.removesuffix(".py") for part in parts} == {*FLOW, "__init__"}


@pytest.mark.parametrize("part", FLOW)
def test_a_part_knows_only_those_before_it(part):
    assert parts_used_by(part) <= set(FLOW[: FLOW.index(part)])


def test_the_command_reads_and_draws_only_through_the_api():
    assert "api" in parts_used_by("cli")
    assert not {"rendering", "figures", "scene", "study", "rules"} & parts_used_by("cli")


def test_selecting_and_analysing_know_nothing_of_drawing():
    drawing = {"figures", "writers", "rendering", "api"}
    assert not drawing & (parts_used_by("selection") | parts_used_by("analysis"))


def test_every_library_that_is_imported_is_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [each for name, each in project["optional-dependencies"].items() if name != "dev"]
    listed = {re.split(r"[^\w-]", each)[0] for each in chain(project["dependencies"], *extras)}
    imported = {name.split(".")[0] for part in FLOW for _, name in imports_of(part)}
    libraries = imported - sys.stdlib_module_names - {"generate"} - HOSTS
    packages = {PACKAGE_NAMES.get(name, name).replace("_", "-") for name in libraries}
    assert packages <= listed


def test_a_writer_is_handed_what_it_writes():
    assert not {"selection", "figures"} & parts_used_by("writers")


def test_no_modules_import_each_other():
    def module_of(name):
        parts = name.split(".")[1:]
        paths = (PACKAGE.joinpath(*parts[:n]).with_suffix(".py") for n in range(len(parts), 0, -1))
        return next((path for path in paths if path.exists()), None)

    modules = [path for path in PACKAGE.rglob("*.py") if path.name != "__init__.py"]
    ours = {path: [n for n in imports(path) if n.startswith("generate.")] for path in modules}
    graph = {path: set(filter(None, map(module_of, names))) for path, names in ours.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(modules)


def test_figures_know_nothing_of_files():
    assert not {"records", "system"} & parts_used_by("figures")


def test_the_rules_stand_on_the_standard_library():
    libraries = {name.split(".")[0] for _, name in imports_of("rules")} - {"generate"}
    assert libraries <= sys.stdlib_module_names
    assert parts_used_by("rules") <= {"errors", "limits"}


def test_no_layer_imports_another_or_a_subject():
    forbidden = ("generate.figures.layers", "generate.figures.subjects")
    assert [each for each in imports_of("figures/layers") if each[1].startswith(forbidden)] == []


def test_playing_imports_no_drawing_code_and_an_svg_no_raster_library():
    script = """
import sys, generate
def loaded(*names): print([name for name in names if name in sys.modules])
game = generate.read_game("1,1/0,0 2,1")
loaded("svgwrite", "lxml", "generate.figures", "click")
generate.render(game).svg
loaded("svgwrite", "PIL", "resvg_py", "tinycss2", "bs4", "packaging")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[]\n['svgwrite']\n"
