"""The command's options and help, made from the one table of options."""

import re
from collections.abc import Callable
from typing import Any

import click

from .. import __version__
from ..errors import InputError
from ..formats import FORMATS
from ..options import DECLARED, Trait, having
from ..options.table import FIGURE_OPTIONS, GAME_OPTIONS, key_of
from ..syntax import values
from ..system import output

ABOUT = """Draw nested tic-tac-toe, to any depth, as a still or animated figure.

A spot is one of a board's nine places, written column,row and counted from 0 at the top left. A
move has one spot for each level of boards, outermost first. So 1,0 2,1 0,2 is one move, three
levels deep.

For a game of several moves, join the first move's spots with /, as in 1,1/0,0 2,1 0,2. Each move
decides which board the next is in, so later moves need only the spots that are left to choose.

A FILE holds moves, and options as "key: value" lines. An SVG that generate drew is such a file too,
and - reads one from standard input.

To make a game by clicking, run generate-edit. To find good moves, mistakes and puzzles, run
generate-analyze.
"""

_EXAMPLES = (
    ("generate -l 1 1,0 2,1 0,2 -o zoom.svg", "one move, and where it sends O"),
    ("generate --steps --explain 1,0 2,1 0,2 -o how.png", "the same, as panels"),
    ("generate 1,1/0,0 2,1 0,2 -o game.svg", "three moves of ultimate"),
    ("generate -d 1 1,1 0,0 2,0 -o plain.svg", "plain tic-tac-toe"),
    ("generate 1,1/0,0 2,1 0,2 --format txt", "the position, as text"),
    ("generate -d 2 --theme print -o blank.svg", "an empty board"),
    ("generate -d 3 --opponent easy -o play.html", "a game for your reader"),
    ("generate *.game --size a4 -o sheet.pdf", "a worksheet"),
    ("generate *.game -o gallery/ --index", "many figures, and a page"),
)
_SECTIONS = {
    "The game": GAME_OPTIONS,
    "The figure": FIGURE_OPTIONS,
    "Output": ("destination", "format", "index", "version", "help"),
}
_MOST_NEEDED = {
    "The options that most figures need (--help shows them all)": (
        "destination",
        *having(Trait.COMMON),
    )
}
_IS_BRIEF = "generate.is_brief"
_LARGEST_NUMBER = 10**30 - 1


class WholeNumber(click.types.IntParamType):
    """A whole number within limits. Its errors read like those of the options in the table."""

    name = "N"

    def __init__(self, least: int, most: int = _LARGEST_NUMBER) -> None:
        self._parse = values.whole_number(least, most)

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        try:
            return self._parse(value)
        except InputError as error:
            self.fail(str(error), param, ctx)


class Command(click.Command):
    """The ``generate`` command, with its help in sections and a short form of that for ``-h``."""

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[OPTIONS]", "[MOVE]... | FILE..."]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {param.name: param.get_help_record(ctx) for param in self.get_params(ctx)}
        records["help"] = "-h, --help", "Show the main options (-h) or all (--help), and exit."
        for heading, names in (_MOST_NEEDED if ctx.meta.get(_IS_BRIEF) else _SECTIONS).items():
            with formatter.section(heading):
                formatter.write_dl([record for name in names if (record := records.get(name))])
        with formatter.section("Examples"):
            for example, purpose in _EXAMPLES:
                formatter.write(f"  {example}  # {purpose}\n")

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if found := super().get_help_option(ctx):
            found.callback = _printing(click.Context.get_help)
        return found

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            # A spot such as -1,0 looks like an option, but its author meant a move.
            for argument in given:
                if re.match(r"-\d", argument) and argument.startswith(error.option_name):
                    message = f"{argument!r} is off the board: spots run from 0 to 2"
                    raise click.UsageError(message, ctx) from None
            raise


def parameters() -> list[click.Parameter]:
    """Return all the arguments and options of the ``generate`` command."""
    return [
        click.Argument(["arguments"], nargs=-1, shell_complete=_complete_file),
        *map(option, DECLARED),
        click.Option(
            ["destination", "-o", "--output"],
            metavar="PATH",
            default="-",
            help="A file, whose ending picks the format, or a folder. Default: standard output.",
            shell_complete=_complete_file,
        ),
        click.Option(
            ["--format"],
            type=click.Choice((*FORMATS, "md"), case_sensitive=False),
            help="Default: svg. md turns an article's tictactoe blocks into images.",
        ),
        click.Option(["--index/--no-index"], help="With a folder: also write index.html."),
        click.Option(
            ["brief_help", "-h"],
            is_flag=True,
            is_eager=True,
            expose_value=False,
            callback=_printing(_brief_help),
            hidden=True,
        ),
        click.Option(
            ["--version"],
            is_flag=True,
            is_eager=True,
            expose_value=False,
            callback=_printing(lambda _ctx: f"generate {__version__}"),
            help="Show the version and exit.",
        ),
    ]


def _brief_help(ctx: click.Context) -> str:
    ctx.meta[_IS_BRIEF] = True
    return ctx.get_help()


def option(name: str, help: str = "") -> click.Option:
    """Return the click option for a name in the table, with other ``help`` if that is given."""
    declared, key = DECLARED[name], key_of(name)
    help = help or declared.help
    if declared.is_flag:
        names = [f"--{key}/--no-{key}", *(f" /{alias}" for alias in declared.aliases)]
        return click.Option([name, *names], default=None, help=help)
    return click.Option(
        [name, f"--{key}", *declared.aliases],
        metavar=declared.metavar,
        multiple=declared.repeatable,
        help=help,
        shell_complete=lambda _ctx, _param, start: [
            c for c in declared.choices if c.startswith(start)
        ],
    )


def _complete_file(ctx: click.Context, param: click.Parameter, start: str) -> list[Any]:
    """Have the shell complete the name of a file."""
    return click.Path().shell_complete(ctx, param, start)


def _printing(
    text: Callable[[click.Context], str],
) -> Callable[[click.Context, click.Parameter, bool], None]:
    """Return a callback for an option, which prints a ``text`` and exits."""

    def show(ctx: click.Context, _param: click.Parameter, wanted: bool) -> None:
        if wanted and not ctx.resilient_parsing:
            try:
                output.write("-", f"{text(ctx)}\n".encode())
            except BrokenPipeError:
                pass
            except OSError as error:
                raise click.ClickException(f"{error.filename}: {error.strerror}") from None
            ctx.exit()

    return show
