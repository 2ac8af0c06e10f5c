"""Web pages that load nothing: a figure with its live board, and a gallery's index."""
