"""A scene as a finished SVG document: compact, readable, in ASCII and with an id of its own."""

import re

from lxml import etree

from ...records.embedded import FORMAT, FORMAT_ATTRIBUTE
from ...scene.scene import Scene
from .elements import Builder, Element
from .identity import name_by_content

_NAMESPACE = "http://www.w3.org/2000/svg"
_SMIL = ("set", "animate", "animateTransform")
_TEXT = re.compile(r"(<(?:title|desc|metadata|text)\b[^>]*>)([^<]+)")
# Emphasis, code, links and escapes. Then a line break that would make an empty line, a forced
# break, a heading, a rule or a list.
_MARKDOWN = re.compile(r"[*_`\[\\]|\n(?=[ \t]*(?:[\n#=+~|-]|1[.)] ))|(?<=  )\n")
# Dashes are not here, since svgo scales a path without the dashes that it inherits. Nor are a
# text's anchor and weight, which MuPDF does not inherit.
_INHERITED = (
    *("fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity"),
    *("stroke-linecap", "stroke-linejoin", "font-size"),
)


def to_svg(scene: Scene, *game_files: str, is_inline: bool = False) -> str:
    """Write a scene as SVG, with the text of any ``game_files`` in its metadata.

    With the auto theme, a figure that ``is_inline`` follows its page's colour scheme.
    """
    built = Builder(scene, is_inline=is_inline).build().get_xml()
    root = etree.Element("svg", built.attrib, nsmap={None: _NAMESPACE})
    if game_files:
        root.set(FORMAT_ATTRIBUTE, str(FORMAT))
    _copy(built, root)
    for group in reversed(list(root.iter("g"))):
        _share_attributes(group)
    # These hold the user's text. lxml keeps every character of it, carriage returns included.
    texts = [("title", scene.title), ("desc", scene.description)]
    texts += [("metadata", text) for text in game_files]
    for index, (name, text) in enumerate(texts):
        element = etree.SubElement(root, name)
        element.text = text
        root.insert(index, element)
    name_by_content(root)
    etree.indent(root, space="")  # One element a line keeps the changes to a figure readable.
    return _safe_in_markdown(etree.tostring(root, encoding="ascii").decode()) + "\n"


def _safe_in_markdown(svg: str) -> str:
    """Escape whatever Markdown would take for its own syntax in a document.

    Python-Markdown reads a pasted figure as a paragraph, which a line that starts with a style
    sheet would end.
    """

    def escaped(markup: re.Match[str]) -> str:
        return f"&#{ord(markup[0])};"

    svg = _TEXT.sub(lambda text: text[1] + _MARKDOWN.sub(escaped, text[2]), svg)
    return svg.replace("\n<style>", "<style>")


def _copy(source: Element, target: etree._Element) -> None:
    """Hand what svgwrite's element holds over to lxml, which writes it readably and in ASCII."""
    target.text = source.text
    for child in source:
        if source.tag == "style":  # svgwrite holds a style sheet's text in a child of its own.
            target.text = child.text
        elif child.tag != "defs" or len(child):
            _copy(child, etree.SubElement(target, child.tag, child.attrib))


def _share_attributes(group: etree._Element) -> None:
    """Write once, on the group, whatever all its children would otherwise repeat."""
    children = [child for child in group if child.tag not in _SMIL]
    # A shape that is only filled does not mind how strokes are drawn.
    stroked = [each for each in children if each.tag == "g" or not _is_only_filled(each)]
    for name in _INHERITED:
        concerned = stroked if name.startswith("stroke-") else children
        values = {each.get(name) for each in concerned}
        if len(values) == 1 and (value := values.pop()) and name not in group.attrib:
            group.set(name, value)
            for child in concerned:
                del child.attrib[name]


def _is_only_filled(shape: etree._Element) -> bool:
    return "fill" in shape.attrib and "stroke" not in shape.attrib
