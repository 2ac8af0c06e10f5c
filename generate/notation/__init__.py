"""Text to moves and back: notations, game files, and the games inside our SVGs."""
