"""What a study and its options ask to have drawn, and how that is saved. Nothing is drawn here."""

from .selected_game import SelectedGame

__all__ = ["SelectedGame"]
