"""Test the wheel as a user would install it, at both ends of what it supports.

On the Python that runs this script, the wheel gets the lowest dependencies that it allows, and must
pass those tests of `make test` that need no browser or outside tool. On the newest Python at hand
it gets the newest dependencies, and must draw the same bytes, and write pages without Node.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A change in the `re` module between two releases of Python 3.11 once broke this command.
ORIGINAL_ARGUMENTS = ("-l", "1", "1,0", "2,1", "0,2")
TEST_RUNNERS = ("pytest", "pytest-xdist", "hypothesis", "pypdfium2")
TESTS_WITH_OUTSIDE_TOOLS = (
    "tests/browser",
    "tests/publishing",
    "tests/hosts",
    "tests/web",
)
PRINT_VERSION = "import platform; print(platform.python_version())"


def run(*line: str | Path, cwd: Path | None = None) -> None:
    if status := subprocess.run(line, cwd=cwd).returncode:
        sys.exit(f"This failed with status {status}: {' '.join(map(str, line))}")


def lowest_versions() -> list[str]:
    """Each dependency that a user can get, pinned to its floor in pyproject.toml."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    optional = (each for name in extras.keys() - {"all", "dev"} for each in extras[name])
    requirements = sorted({*project["dependencies"], *optional})
    for requirement in requirements:
        if ">=" not in requirement:
            sys.exit(f"pyproject.toml gives no lowest version of {requirement}")
    return [requirement.replace(">=", "==", 1) for requirement in requirements]


def version_of(python: Path) -> tuple[int, ...]:
    """A Python's version. It is empty for a pre-release, and for a shim that does not run."""
    done = subprocess.run([python, "-c", PRINT_VERSION], capture_output=True, text=True)
    found = re.fullmatch(r"(\d+)\.(\d+)\.(\d+)\n", done.stdout)
    return tuple(map(int, found.groups())) if found else ()


def newest_python() -> Path:
    """The newest of the Pythons on the PATH and those that pyenv has."""
    pythons = [Path(sys.executable)]
    for folder in os.get_exec_path():
        named = Path(folder).glob("python3*")
        pythons += [path for path in named if re.fullmatch(r"python3(\.\d+)?", path.name)]
    if shutil.which("pyenv"):
        pyenv_root = Path(subprocess.check_output(["pyenv", "root"], text=True).strip())
        pythons += pyenv_root.glob("versions/3.*/bin/python3")
    return max(filter(shutil.which, pythons), key=version_of)


def new_environment(python: Path, folder: Path) -> Path:
    """Make a virtual environment, and return its folder of programs."""
    run(python, "-m", "venv", folder)
    return folder / "bin"


def build_wheel(programs: Path, folder: Path) -> Path:
    run(programs / "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def draw_figures(programs: Path, folder: Path) -> dict[str, bytes]:
    """The SVG of the original script's command and of each example, by its arguments."""
    examples = [(str(path),) for path in sorted(ROOT.glob("examples/*.game"))]
    return {
        " ".join(arguments): subprocess.check_output(
            [programs / "generate", *arguments], cwd=folder
        )
        for arguments in (ORIGINAL_ARGUMENTS, *examples)
    }


def check_pages(programs: Path, folder: Path) -> None:
    """Write a live board and a gallery with no Node on the PATH, and look for their scripts."""
    folder.mkdir()
    example = min(ROOT.glob("examples/*.game"))
    line: list[str | Path] = [programs / "generate", example, "--format=html", "--index"]
    subprocess.run([*line, "-o", f"{folder}/"], cwd=folder, env={"PATH": str(programs)}, check=True)
    for page, entry in ((f"{example.stem}.html", "player/main.js"), ("index.html", "gallery.js")):
        _header, _, script = (ROOT / "generate/web/bundled" / entry).read_text().partition("\n")
        if script not in (folder / page).read_text():
            sys.exit(f"The wheel wrote {page} without the script {entry}")


def run_tests(programs: Path, folder: Path) -> None:
    """Run pytest in a copy of the project, where the installed package replaces the source."""
    ignored = shutil.ignore_patterns(
        ".git", ".venv", ".hosts", ".*_cache", ".hypothesis", "__pycache__", "node_modules"
    )
    shutil.copytree(ROOT, folder, ignore=ignored)
    shutil.rmtree(folder / "generate")
    # Some tests read the package's files, so its place in the copy is not left empty.
    [installed] = programs.parent.glob("lib/python*/site-packages/generate")
    (folder / "generate").symlink_to(installed)
    left_out = [f"--ignore={path}" for path in TESTS_WITH_OUTSIDE_TOOLS]
    options = ("--quiet", "--numprocesses=auto", "--dist=worksteal", "-m", "not thorough")
    run(programs / "pytest", *options, *left_out, cwd=folder)


def main(scratch: Path) -> None:
    old_python, new_python, floors = Path(sys.executable), newest_python(), lowest_versions()
    old_name, new_name = (
        "Python " + ".".join(map(str, version_of(python))) for python in (old_python, new_python)
    )
    print(f"Lowest: {old_name} with {', '.join(floors)}", flush=True)
    print(f"Newest: {new_name} with the newest dependencies", flush=True)
    old = new_environment(old_python, scratch / "lowest")
    new = new_environment(new_python, scratch / "newest")
    wheel = build_wheel(new, scratch / "dist")
    run(old / "pip", "install", "--quiet", f"{wheel}[all]", *floors, *TEST_RUNNERS)
    run(new / "pip", "install", "--quiet", wheel)

    from_old, from_new = draw_figures(old, scratch), draw_figures(new, scratch)
    if changed := [name for name in from_old if from_old[name] != from_new[name]]:
        sys.exit(f"{old_name} and {new_name} draw these differently: {', '.join(changed)}")
    print(f"{len(from_old)} figures are the same bytes on both.", flush=True)
    check_pages(new, scratch / "pages")
    run_tests(old, scratch / "project")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
