"""Lasting falls: which stretches count as one, and how a review tells them."""

import pytest

from generate.study.falls import lasting_falls


def slope(first, last, moves):
    return [first + (last - first) * step / moves for step in range(1, moves + 1)]


@pytest.mark.parametrize(
    ("scores", "falls"),
    [
        ([], []),
        ([0.5] * 40, []),
        ([0.5, 0.5, 0], [(1, 2)]),
        ([0.5, 0.36, 0.36], []),
        ([0.5, 0.35, 0.35], [(0, 1)]),
        ([0.5] * 10 + slope(0.5, 0.26, 12) + [0.26] * 30, [(9, 21)]),
        ([0.5, 0.3] + [0.4] * 30, [(0, 1)]),
        ([0.5, 0.3] + [0.41] * 30, []),
        ([0.5] + [0.3] * 25 + [0.9] * 30, [(0, 1)]),
        ([0.5, *slope(0.5, 0.2, 100)], []),
        ([0.7] + [0.5] * 40 + [0.2] * 5, [(0, 1), (40, 41)]),
        ([0.7, 0.5, 0.52, 0.5, 0.2, 0.2], [(0, 4)]),
    ],
)
def test_a_fall_is_deep_and_quick_and_lasts(scores, falls):
    assert lasting_falls(scores) == falls
