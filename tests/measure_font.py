"""Write the table of the font's widths, with which even a plain install wraps text truly."""

import sys
from collections import defaultdict

from reportlab.pdfbase.ttfonts import TTFontFile

from generate.writers.fonts import font_file


def widths_table():
    """Rows of a weight, a width in thousandths of an em, and the characters that have it."""
    rows = []
    for weight in ("regular", "bold"):
        font, characters = TTFontFile(font_file(bold=weight == "bold")), defaultdict(str)
        for code in sorted(font.charToGlyph):
            if chr(code).isprintable() or chr(code) == "\xa0":
                characters[round(font.charWidths[code])] += chr(code)
        rows += [f"{weight}\t{width}\t{each}\n" for width, each in sorted(characters.items())]
    return "".join(rows)


if __name__ == "__main__":
    sys.stdout.buffer.write(widths_table().encode())
