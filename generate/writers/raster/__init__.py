"""A scene as pixels: PNG and GIF."""
