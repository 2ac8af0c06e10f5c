"""A scene as a finished SVG document: compact, readable, in ASCII and with an id of its own."""

import re
from hashlib import blake2b
from xml.etree import ElementTree

from lxml import etree

from ...scene.scene import Scene
from .. import game as game_file
from ..registry import Job
from .elements import UNNAMED, Builder, Element

_NAMESPACE = "http://www.w3.org/2000/svg"
_SMIL = ("set", "animate", "animateTransform")
# Dashes are not here, since svgo scales a path without the dashes that it inherits.
_INHERITED = (
    *("fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity"),
    *("stroke-linecap", "stroke-linejoin", "font-size", "font-weight", "text-anchor"),
)


def write(job: Job) -> str:
    return to_svg(job.draw(), *game_file.files_of(job))


def to_svg(scene: Scene, *game_files: str) -> str:
    """The document, carrying the text of any ``game_files`` in its metadata."""
    root = etree.Element("svg", nsmap={None: _NAMESPACE})
    _copy(Builder(scene).build().get_xml(), root)
    for group in reversed(list(root.iter("g"))):
        _share_attributes(group)
    # These hold the user's text. lxml keeps every character of it, carriage returns included.
    texts = [("title", scene.title), ("desc", scene.description)]
    texts += [("metadata", text) for text in game_files]
    for index, (name, text) in enumerate(texts):
        element = etree.SubElement(root, name)
        element.text = text
        root.insert(index, element)
    _name_by_content(root)
    etree.indent(root, space="")  # One element a line keeps the changes to a figure readable.
    # In Markdown, an empty line would end the block of HTML that a pasted figure is.
    return (
        re.sub(r"\n(?=[ \t]*\n)", "&#10;", etree.tostring(root, encoding="ascii").decode()) + "\n"
    )


def to_bare_svg(scene: Scene) -> str:
    """Only the picture, for a rasteriser that is given thousands and cares nothing for size."""
    root = Builder(scene).build().get_xml()
    root.set("xmlns", _NAMESPACE)
    for definitions in root.findall("defs"):  # Its only styles are for motion and dark schemes.
        definitions[:] = [each for each in definitions if each.tag != "style"]
    return ElementTree.tostring(root, encoding="unicode")


def _copy(source: Element, target: etree._Element) -> None:
    """Hand svgwrite's tree over to lxml, which writes it readably and in ASCII."""
    target.attrib.update(source.attrib)
    target.text = source.text
    for child in source:
        if source.tag == "style":  # svgwrite holds a style sheet's text in a child of its own.
            target.text = child.text
        elif child.tag != "defs" or len(child):
            _copy(child, etree.SubElement(target, child.tag))


def _share_attributes(group: etree._Element) -> None:
    """Write once, on the group, whatever all its children would otherwise repeat."""
    first, *others = children = [child for child in group if child.tag not in _SMIL]
    for name in _INHERITED:
        value = first.get(name)
        if value and name not in group.attrib and all(each.get(name) == value for each in others):
            group.set(name, value)
            for child in children:
                del child.attrib[name]


def _name_by_content(root: etree._Element) -> None:
    """Different figures get different ids, so they can share a page, and output is repeatable."""
    name = f"ttt-{blake2b(etree.tostring(root), digest_size=4).hexdigest()}"
    for attribute in ("id", "clip-path"):
        for element in (root, *root.iterfind(f".//*[@{attribute}]")):
            if value := element.get(attribute):
                element.set(attribute, value.replace(UNNAMED, name))
    for style in root.iter("style"):
        style.text = (style.text or "").replace(UNNAMED, name)
