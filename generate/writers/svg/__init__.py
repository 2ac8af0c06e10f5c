"""A scene as an SVG document, animated by SMIL."""
