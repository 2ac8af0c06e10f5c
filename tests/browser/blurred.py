"""Comparing pictures from two renderers, which smooth edges differently."""

from PIL import ImageFilter

from tests.pixels import differing

# A slight blur, in pixels, evens out the smoothing and still shows a line that has moved.
SLIGHT_BLUR = 1
# Out of 255. Chromium's small circles differ from WebKit's and Firefox's by up to 34.
EDGE_TOLERANCE = 50
# A wide blur hides the edges, so that a small change in the tint of an area can be told from them.
WIDE_BLUR = 4
TINT_TOLERANCE = 15


def changed_pixels(one, other):
    """How many pixels show an edge that has moved, or an area that has changed its tint."""
    counts = []
    for radius, tolerance in ((SLIGHT_BLUR, EDGE_TOLERANCE), (WIDE_BLUR, TINT_TOLERANCE)):
        blur = ImageFilter.GaussianBlur(radius)
        counts.append(differing(one.filter(blur), other.filter(blur), tolerance))
    return max(counts)
