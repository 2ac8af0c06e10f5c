"""The rules restated as directly as possible, with no care for speed, to check the engine by."""

from itertools import product

SPOTS = [(x, y) for y in range(3) for x in range(3)]
LINES = [
    *([(x, y) for x in range(3)] for y in range(3)),
    *([(x, y) for y in range(3)] for x in range(3)),
    [(i, i) for i in range(3)],
    [(i, 2 - i) for i in range(3)],
]


class Naive:
    def __init__(self, depth, rules):
        self.depth, self.rules = depth, rules
        self.cells = list(product(SPOTS, repeat=depth))
        self.owner = {}
        self.closed = set()
        self.region = ()
        self.player = "X"

    def play(self, cell):
        self.owner[cell] = self.player
        self.closed.add(cell)
        for level in reversed(range(self.depth)):
            self.judge(cell[:level])
        self.player = "O" if self.player == "X" else "X"
        self.region = cell[1:]
        while self.region and not self.is_open(self.region):
            self.region = self.region[:-1]
        if () in self.owner:
            self.region = None

    def judge(self, board):
        owners = {spot: self.owner.get((*board, spot)) for spot in SPOTS}
        full = all((*board, spot) in self.closed for spot in SPOTS)
        if board not in self.owner:
            if any(all(owners[spot] == self.player for spot in line) for line in LINES):
                self.owner[board] = self.player
            elif full:
                x, o = (list(owners.values()).count(player) for player in "XO")
                decides = self.rules == "majority" and board == () and self.depth > 1 and x != o
                self.owner[board] = ("X" if x > o else "O") if decides else "draw"
        if full or (board in self.owner and self.rules != "open"):
            self.closed.add(board)

    def is_open(self, place):
        return not any(place[:n] in self.closed for n in range(len(place) + 1))

    def legal_moves(self):
        if self.region is None:
            return []
        return [c for c in self.cells if c[: len(self.region)] == self.region and self.is_open(c)]
