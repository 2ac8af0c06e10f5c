import shlex

import pytest
from click.testing import CliRunner
from hypothesis import settings

from generate.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, stdin=None):
        arguments = shlex.split(line) if isinstance(line, str) else line
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    return run
