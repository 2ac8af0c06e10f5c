"""An editor's session without its server, driven as its pages drive it."""

from generate import read_study
from generate.editor.actions import change
from generate.editor.game_file import GameFile
from generate.editor.match import Match
from generate.editor.session import Session
from generate.editor.versions import Versions
from generate.rules import format_address


class Desk:
    def __init__(self, path, text=None, match=None):
        if text is not None:
            path.write_text(text)
        self.path, file = path, GameFile(path, {"depth": 2})
        self.session = Session(file, file.read(), match or Match(), Versions(path, is_new=False))

    @property
    def draft(self):
        return self.session.draft

    @property
    def saved(self):
        return read_study(self.path.read_text())

    @property
    def moves(self):
        return [format_address(node.move) for node in self.saved.main_line()]

    @property
    def went(self):
        """The words that the page marks as gone from the file."""
        places = (place for each in self.session.versions.overwrites for place in each.differences)
        return " ".join(text.strip() for went, _ in places for text, differs in went if differs)

    def do(self, action, node=None, guest=None, **fields):
        """``node`` may be the number of a move of the main line. Without it, it is the last."""
        node = self.draft.end if node is None else node
        node = self.draft.end.back_to(node) if isinstance(node, int) else node
        if guest:
            self.session.hear_from(guest)
        return change(
            self.session, {"action": action, "node": self.draft.ids[node], **fields}, guest
        )

    def save_elsewhere(self, text):
        self.path.write_text(text)
        self.session.refresh()
