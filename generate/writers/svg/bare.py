"""A still as the plainest SVG, for a rasteriser that is given thousands and ignores their size."""

from collections.abc import Iterable, Iterator
from html import escape

from ...scene.keyframes import Group, Node
from ...scene.scene import Scene
from ...scene.shapes import Shape, Style, Text
from .attributes import Attributes, geometry, numbers, pose_attributes, presentation


def to_bare_svg(still: Scene) -> str:
    width, height = still.size
    backdrop = [still.bounds._replace(style=Style(still.background))] if still.background else []
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="{" ".join(map(repr, still.bounds[:4]))}">'
        f"{''.join(_elements([*backdrop, *still.nodes]))}</svg>"
    )


def _elements(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Group):
            attributes = {"class": f"ttt-{node.name}"} | pose_attributes(node.pose)
            if node.clip:
                name = "clip" + numbers(node.clip[:4]).replace(" ", "_")
                yield _element("clipPath", {"id": name}, _element("rect", geometry(node.clip)))
                attributes["clip-path"] = f"url(#{name})"
            yield _element("g", attributes, "".join(_elements(node.nodes)))
        elif isinstance(node, Shape):
            attributes = geometry(node) | presentation(node.style)
            if isinstance(node, Text):
                yield _element("text", attributes, escape(node.text))
            else:
                yield _element("path" if "d" in attributes else "rect", attributes)


def _element(tag: str, attributes: Attributes, content: str = "") -> str:
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{content}</{tag}>"
