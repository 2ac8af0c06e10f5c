"""Reading and making the nodes of Pandoc's syntax tree, as its JSON has them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Node = dict[str, Any]
"""A node: its type under ``t``, and its content under ``c``."""

_FIRST_API_WITH_FIGURES = [1, 23]  # that of Pandoc 3


def has_figures(document: Node) -> bool:
    """Return whether the Pandoc that wrote ``document`` has a node for a figure."""
    version: list[int] = document["pandoc-api-version"]
    return version >= _FIRST_API_WITH_FIGURES


def within(part: object) -> Iterator[Node]:
    """Yield every node in ``part`` of a tree, in the order of the text."""
    if isinstance(part, dict):
        yield part
    if isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from within(inner)


def is_on_a_slide(block: Node, part: Node) -> bool:
    """Return whether ``block`` is ``part`` or in its columns, where PowerPoint shows a picture."""
    if part["t"] == "Div" and {"columns", "column"} & set(part["c"][0][1]):
        return any(is_on_a_slide(block, each) for each in part["c"][1])
    return block is part


def is_in_a_note_or_table(block: Node, part: Node) -> bool:
    holders = (each for each in within(part) if each.get("t") in ("Note", "Table"))
    return any(block is each for holder in holders for each in within(holder))


def lone_code(node: Node) -> str:
    """Return the text of a paragraph that is nothing but inline code, or else ``""``."""
    match node:
        case {"t": "Para" | "Plain" | "MetaInlines", "c": [{"t": "Code", "c": [_, str(text)]}]}:
            return text
    return ""


def text_of(part: object) -> str:
    """Return the words in ``part`` of a tree, run together."""
    return "".join(each["c"] for each in within(part) if each.get("t") in ("Str", "MetaString"))


def replace(part: object, replacements: Mapping[int, Sequence[Node]]) -> None:
    """Put other nodes in the place of each node in ``part`` whose `id` is in ``replacements``."""
    if isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            replace(inner, replacements)
    if isinstance(part, list):
        part[:] = [new for old in part for new in replacements.get(id(old), [old])]


def words(text: str) -> list[Node]:
    """Return the inline nodes of plain ``text``."""
    return spaced([{"t": "Str", "c": word} for word in text.split()])


def paragraph(inlines: Sequence[Node]) -> Node:
    return {"t": "Para", "c": spaced(inlines)}


def paragraph_of_images(images: Sequence[Node]) -> Node:
    """Return a paragraph that ends in an empty word, lest Quarto take a lone image for a figure."""
    return {"t": "Para", "c": [*spaced(images), {"t": "Str", "c": ""}]}


def plain(inlines: Sequence[Node]) -> Node:
    """Return a block of ``inlines`` that is not set as a paragraph."""
    return {"t": "Plain", "c": inlines}


def raw(markup: str, format: str = "html") -> Node:
    """Return a block that Pandoc copies as it is into output of this ``format``."""
    return {"t": "RawBlock", "c": [format, markup]}


def raw_inline(html: str) -> Node:
    """Return an inline node that Pandoc copies as it is into HTML."""
    return {"t": "RawInline", "c": ["html", html]}


def div(
    blocks: Sequence[Node],
    id: str = "",
    classes: Sequence[str] = (),
    pairs: Sequence[tuple[str, str]] = (),
) -> Node:
    return {"t": "Div", "c": [[id, classes, pairs], blocks]}


def image(source: str, alt_text: str, width: str, *, title: str = "") -> Node:
    attributes = ["", [], [["width", width]] if width else []]
    return {"t": "Image", "c": [attributes, words(alt_text), [source, title]]}


def image_for_powerpoint(source: str, alt_text: str, width: str) -> Node:
    """Return an image that has its ``alt_text`` as its title.

    In PowerPoint, Pandoc prints alt text on the slide, and gives the title to screen readers.
    """
    return image(source, "", width, title=alt_text)


def figure(
    blocks: Sequence[Node], caption: Sequence[Node], id: str, classes: Sequence[str]
) -> Node:
    return {"t": "Figure", "c": [[id, classes, []], [None, [plain(caption)]], blocks]}


def figure_before_pandoc_3(image: Node, caption: Sequence[Node], id: str) -> Node:
    """Return a figure as Pandoc 2 has it: a lone image, with the caption as its description."""
    (_, classes, pairs), _, (source, _) = image["c"]
    content = [[id, classes, pairs], caption, [source, "fig:"]]
    return paragraph([{"t": "Image", "c": content}])


def spaced(inlines: Sequence[Node]) -> list[Node]:
    """Return the ``inlines`` with a space between each two."""
    return [each for inline in inlines for each in ({"t": "Space"}, inline)][1:]
