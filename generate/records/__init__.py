"""Text to games and back: notations, positions, game files, JSON, and the games in our SVGs."""
