"""Comparing pictures."""

from io import BytesIO

from PIL import Image, ImageChops

# Chromium smooths a lone mark and a path of many marks differently. Drawing at twice the size and
# shrinking the picture evens that out.
SMOOTH = 2
SCREEN = {"viewport": {"width": 1200, "height": 1300}, "device_scale_factor": SMOOTH}


def picture(data):
    return Image.open(BytesIO(data)).convert("RGB")


def screenshot(element):
    return picture(element.page.screenshot(clip=element.bounding_box())).reduce(2)


def differing(one, other, tolerance=60):
    """How many pixels differ by more than smoothing explains."""
    assert one.size == other.size
    red, green, blue = ImageChops.difference(one, other).split()
    worst = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return sum(worst.histogram()[tolerance + 1 :])


def assert_alike(one, other):
    """No edge has moved, and no area has changed its tint."""
    assert differing(one, other) == 0
    assert differing(one.reduce(4), other.reduce(4), tolerance=20) == 0


def extent(image, rgb):
    """The box round every pixel of exactly one colour."""
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, rgb)).split()
    worst = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return worst.point(lambda value: 255 * (value == 0)).getbbox()
