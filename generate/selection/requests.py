"""From the documents that were read to what is asked of them: a figure, a sheet or a fork."""

from collections.abc import Sequence

from ..options import Choices, Layer, Trait, having
from ..options.moves import Span, picked_moves
from ..options.spelling import parse_keywords
from ..records.document import Document, Entry, picked_numbers
from ..study.reviews import warn_of_outdated_review, without_outdated_review
from ..system.progress import Progress
from .figure import FigureRequest
from .selected_game import SelectedGame
from .sheet import ForkRequest, SheetRequest, check_count, for_a_panel
from .steps import select

Request = FigureRequest | SheetRequest
_FORKS_ARE_STUDIES_FROM = 5  # a format; earlier ones saved a fork as a sheet of its lines


def request_for(entry: Entry, progress: Progress = iter) -> Request:
    """Return the figure of one game, or a sheet if its ``line`` names a fork."""
    entry, line = with_a_true_review(entry), entry.choices.options.line
    if line and line.is_fork:
        return ForkRequest(entry)
    return FigureRequest(SelectedGame(entry), progress)


def request_for_all(documents: Sequence[Document], progress: Progress = iter) -> Request:
    """Return the figure of one game, or a sheet of several documents or of the picked games."""
    first, *others = documents
    if not others and (fork := _saved_fork(first)):
        return _picked_panels(request_for(fork), first.given)
    if not (others or first.is_whole_sheet or (first.has_picks and first.numbers[1:])):
        return request_for(_as_it_was_drawn(first, first.only_entry()), progress)
    check_count(sum(len(each.numbers) for each in documents))
    panels: list[FigureRequest] = []
    for document in documents:
        for number in document.numbers:
            with document.naming_the_game(number):
                entry = _as_it_was_drawn(document, document.read(number))
                request = request_for(for_a_panel(entry), progress)
            panels += request.panels if isinstance(request, SheetRequest) else [request]
    has_own_keys = first.is_sheet and not others
    return SheetRequest(panels, first.choices if has_own_keys else first.given)


def with_a_true_review(entry: Entry) -> Entry:
    """Return ``entry`` without what a review wrote about other moves, rules or another start."""
    study, choices, source = entry
    in_file = choices.in_the_file().options
    is_another_game = any(
        getattr(choices.options, name) != getattr(in_file, name)
        for name in ("rules", *having(Trait.SETS_UP))
    )
    study, number = without_outdated_review(study, is_another_game=is_another_game)
    if number is None:
        return entry
    warn_of_outdated_review(number)
    if not (choices.is_requested("graph") or any(n.value is not None for n in study.root.walk())):
        choices = choices.with_values(graph=False)
    return Entry(study, choices, source and source._replace(loss="its review of another game"))


def _as_it_was_drawn(document: Document, entry: Entry) -> Entry:
    """Return ``entry`` from move 1, if it is an SVG's side line that does not say where to start.

    Before format 5, that was where a side line started.
    """
    study, choices, _ = entry
    line = choices.options.line
    is_a_saved_side_line = document.format == "svg" and line and not line.is_fork
    if not is_a_saved_side_line or choices.is_set("moves") or choices.is_set_from_outside("line"):
        return entry
    return entry._replace(
        choices=choices.with_values(moves=Span(1, select(study, choices).end.number))
    )


def _saved_fork(document: Document) -> Entry | None:
    """Return the study of an SVG that shows a fork, or ``None`` for any other document."""
    if document.is_whole_sheet and document.svg_format < _FORKS_ARE_STUDIES_FROM:
        return _fork_among_panels(document)
    line = document.choices.options.line
    is_fork = document.format == "svg" and not document.is_sheet and line and line.is_fork
    return document.read(1) if is_fork else None


def _picked_panels(fork: Request, given: Choices) -> Request:
    """Return the panels of a saved fork that ``game`` picks, as it would those of any sheet."""
    if not (given.options.game and isinstance(fork, SheetRequest)):
        return fork
    numbers = picked_numbers(given, len(fork.panels), "the sheet")
    panels = [fork.panels[number - 1] for number in numbers]
    return SheetRequest(panels, given) if panels[1:] else panels[0]


def _fork_among_panels(sheet: Document) -> Entry | None:
    """Return the study of a fork that format 3 or 4 saved as a sheet of its lines, if it is one.

    Its first panel has the game from some move on. Each other has a what-if in place of that move.
    """
    keys = Choices({})
    played, *others = (
        SelectedGame(Entry(study, keys.with_layer(Layer.FILE, own)))
        for study, own, _ in (read() for read in sheet.readers)
    )
    number = others[0].whole.branch if others else None
    if not number or played.whole.branch or played.last_shown.number < number:
        return None
    past = played.whole.game.after(number - 1)
    for panel in (played, *others):
        game, options = panel.whole.game, panel.choices.options
        starts_there = picked_moves(options.moves, game, ())[:1] == [number]
        has_the_past = (game.start, game.moves[: number - 1]) == (past.start, past.moves)
        if options.caption or not (starts_there and has_the_past):
            return None
    study, own, _ = sheet.read(1)
    for panel in others:
        node = study.root.end.back_to(number - 1)
        for tried in panel.selection.end.path[number - 1 :]:
            node = node.add(tried.move or ())
            node.annotation = tried.annotation
    numbers = played.choices.options.numbers
    fork = own.with_layer(Layer.FILE, sheet.keys).with_values(moves=None)
    stated = parse_keywords({"line": number, "numbers": numbers})
    return Entry(study, fork.with_layer(Layer.FILE, stated), sheet.source)
