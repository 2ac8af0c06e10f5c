"""Write the table of the font's widths, with which even a plain install wraps text truly."""

import json
import sys
from collections import defaultdict

from reportlab.pdfbase.ttfonts import TTFontFile

from generate.writers.fonts import font_file


def widths_table():
    """For each weight, from a width in thousandths of an em to the characters that have it."""
    table = {}
    for weight in ("regular", "bold"):
        font, characters = TTFontFile(font_file(bold=weight == "bold")), defaultdict(str)
        for code in sorted(font.charToGlyph):
            if chr(code).isprintable() or chr(code) == "\xa0":
                characters[round(font.charWidths[code])] += chr(code)
        table[weight] = dict(sorted(characters.items()))
    return json.dumps(table, indent=0, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(widths_table().encode())
