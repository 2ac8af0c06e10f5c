"""The obvious way to draw the board, one element a line. Usage: every_line.py DEPTH"""

import sys


def board(x: float, y: float, size: float, levels: int) -> None:
    unit = size / 8
    for n in (3 * unit, 5 * unit):
        print(f'<path d="M{x + n} {y + unit}v{6 * unit}" stroke-width="{size / 100}"/>')
        print(f'<path d="M{x + unit} {y + n}h{6 * unit}" stroke-width="{size / 100}"/>')
    for place in range(9 if levels > 1 else 0):
        row, column = divmod(place, 3)
        board(x + (1 + 2 * column) * unit, y + (1 + 2 * row) * unit, size / 4, levels - 1)


if __name__ == "__main__":
    print('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke="black">')
    board(0, 0, 100, int(sys.argv[1]))
    print("</svg>")
