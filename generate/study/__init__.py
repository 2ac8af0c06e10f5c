"""A game as its author wrote it: a tree of moves that own their notes, marks and comments."""

from .line import Line
from .notes import Annotation
from .tree import Node, Study

__all__ = ["Annotation", "Line", "Node", "Study"]
