"""From the documents that were read to what is asked of them: a figure, a sheet or a fork."""

from collections.abc import Sequence

from ..records.document import Document, Entry
from ..system.progress import Progress
from .figure import FigureRequest
from .selected_game import SelectedGame
from .sheet import ForkRequest, SheetRequest, check_count, for_a_panel

Request = FigureRequest | SheetRequest


def request_for(entry: Entry, progress: Progress = iter) -> Request:
    """Return the figure of one game, or a sheet if its ``line`` names a fork."""
    line = entry.choices.options.line
    if line and line.is_fork:
        return ForkRequest(entry)
    return FigureRequest(SelectedGame(entry), progress)


def request_for_all(documents: Sequence[Document], progress: Progress = iter) -> Request:
    """Return the figure of one game, or a sheet of several documents or of the picked games."""
    first, *others = documents
    if not (others or first.is_whole_sheet or (first.has_picks and first.numbers[1:])):
        return request_for(first.only_entry(), progress)
    check_count(sum(len(each.numbers) for each in documents))
    panels: list[FigureRequest] = []
    for document in documents:
        for number in document.numbers:
            with document.naming_the_game(number):
                request = request_for(for_a_panel(document.read(number)), progress)
            panels += request.panels if isinstance(request, SheetRequest) else [request]
    has_own_keys = first.is_sheet and not others
    return SheetRequest(panels, first.choices if has_own_keys else first.given)
