"""Text to tokens: the notations for moves, and the ways of writing a position."""
