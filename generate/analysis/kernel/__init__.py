"""The compiled search. It works on numbers alone and allocates nothing, so threads can run it.

The boards of a position are one array, in the order of a heap: board 0 is the whole board, and the
place at spot ``s`` of board ``b`` has the index ``9 * b + 1 + s``. Cells are numbered so too.
"""
