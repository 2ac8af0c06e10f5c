"""Whatever an author writes in a tree of moves is read, and survives being written again."""

import json
import random

import pytest

from generate import Game, loads, read_study, write_study
from generate.rules import SPOTS, format_address
from generate.syntax.notations import NOTATIONS
from tests.support import written

WORDS = ["good", "(or not)", "#1", "a;b", "caf\xe9", "1,1/0,0", "key: value", "[see]", "1-0", "<b>"]
GLYPHS = ["", "", "!", "?", "!?", "??", "\xb1"]
VALUES = [None, None, 0.25, 1.0, "X", "draw"]


class Author:
    """Writes a random study, and remembers what it said of each move, by the way there."""

    def __init__(self, seed, depth, notation):
        self.chance, self.notation, self.said = random.Random(seed), notation, {}
        self.tags = {"Event": f'The "{self.words()}" cup', "Round": str(seed)}
        tags = [f"[{name} {json.dumps(v, ensure_ascii=False)}]" for name, v in self.tags.items()]
        keys = [f"depth: {depth}", f"notation: {notation}", "# why", "caption: Mine"]
        self.text = "\n".join(["# head", *tags, *keys, self.line(Game(depth), level=0)])

    def words(self):
        return " ".join(self.chance.choices(WORDS, k=self.chance.randint(1, 3)))

    def line(self, game, level):
        parts, chance = [], self.chance
        for step in range(chance.randint(1, 8 if level == 0 else 3)):
            before = game.copy()
            if not (cell := self.new_move(game)):
                break
            game.play(cell)
            parts += [f"{game.move_count}. {written(cell, self.notation)}{self.notes_on(game)}"]
            # An alternative to a side line's first move is one more alternative to the same move.
            for _ in range(chance.choice([0, 0, 1, 2]) if level < 3 and (step or not level) else 0):
                if inner := self.line(before.copy(), level + 1):
                    parts.append(f"({inner})")
        return chance.choice([" ", "\n"]).join(parts)

    def new_move(self, game):
        if game.result:
            return None
        cell = game.region
        while len(cell) < game.depth:
            cell += (self.chance.choice(game.open_spots(cell)),)
        return None if (*game.moves, cell) in self.said else cell

    def notes_on(self, game):
        chance = self.chance
        glyph, value = chance.choice(GLYPHS), chance.choice(VALUES)
        text, comment = (self.words() if chance.random() < 0.4 else "" for _ in range(2))
        one, other = (format_address((spot,)) for spot in chance.sample(SPOTS, 2))
        every = [
            ("highlight", f"{one}=gold"),
            ("arrow", f"{one}:{other}"),
            ("label", f"{one}=A"),
            ("heat", f"{other}=57%"),
        ]
        marks = [mark for mark in every if chance.random() < 0.2]
        self.said[game.moves] = (text, glyph, marks, value, [comment] if comment else [])
        inside = [text, *(f"[{kind} {each}]" for kind, each in marks)]
        inside += [] if value is None else [f"[eval {value}]"]
        note = f" {{{' '.join(inside)}}}" if any(inside) else ""
        return f"{glyph}{note}" + (f" # {comment}\n" if comment else "")


def contents(study):
    return {
        tuple(each.move for each in node.path): (
            node.note.text,
            node.note.glyph,
            [(type(mark).__name__.lower(), str(mark)) for mark in node.marks],
            node.value,
            [comment.strip() for comment in node.comments],
        )
        for node in study.root.walk()
        if node.parent
    }


def order(study):
    return [(name, node.end.game().moves) for name, node in study.side_lines().items()]


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_nothing_is_lost(depth, notation):
    side_lines = 0
    for seed in range(8):
        author = Author(seed, depth, notation)
        study = read_study(author.text)
        assert contents(study) == author.said, author.text
        saved = write_study(study)
        again = read_study(saved)
        assert (contents(again), order(again)) == (author.said, order(study)), saved
        assert (again.tags, again.comments) == (author.tags, [" head"])
        assert "# why\ncaption: Mine\n" in saved
        assert write_study(again) == saved == loads(author.text).to_bytes("game").decode()
        side_lines += len(study.side_lines())
    assert side_lines > 10


@pytest.mark.parametrize("seed", range(8))
def test_json_keeps_the_tree_and_its_notes(seed):
    author = Author(seed, 2, "xy")
    again = read_study(loads(author.text).to_bytes("json").decode())
    assert contents(again) == {way: (*said[:4], []) for way, said in author.said.items()}
    assert (again.tags, order(again)) == (author.tags, order(read_study(author.text)))


@pytest.mark.parametrize("seed", range(4))
def test_every_line_is_drawn_as_its_own_moves_and_is_drawn_again_the_same(seed):
    text = Author(seed, 2, "xy").text
    lines = order(read_study(text))[:4]
    assert lines
    for name, moves in lines:
        svg = loads(text, line=name).svg
        assert (loads(svg).game.moves, loads(svg).svg) == (moves, svg)
