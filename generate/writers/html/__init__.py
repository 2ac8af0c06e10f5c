"""Web pages that load nothing: the player, and a gallery's index."""
