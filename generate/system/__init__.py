"""Files, processes and optional libraries. Nothing here knows the game."""
