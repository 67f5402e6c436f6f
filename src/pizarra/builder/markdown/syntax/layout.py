"""Quarto's classes and attributes that place things, as CSS; and its sets of tabs."""

import re
from copy import deepcopy
from xml.etree.ElementTree import Element, SubElement

from markdown.treeprocessors import Treeprocessor

from ..scholarly.numbering import Target
from .attributes import classes_of, is_heading
from .parser import SlideMarkdown

_STYLED = {"absolute", "aside", "r-stack", "r-hstack", "r-vstack", "r-stretch", "stretch"}
_STYLED |= {"r-fit-text", "panel-tabset", "grid-layout", "column-margin"}
_MARGINS = {"left": "0 auto", "center": "auto", "right": "auto 0"}
_OUR_FORMATS = ("revealjs", "html", "html:js")
_RENAMED = {"fig-alt": "alt", "fragment-index": "data-fragment-index"}


class Conditions(Treeprocessor):
    """Drops what is meant for another format, before its footnotes and figures are counted."""

    def run(self, root: Element) -> None:
        for parent in list(root.iter()):
            parent[:] = [child for child in parent if not _is_left_out(child)]


class Layout(Treeprocessor):
    md: SlideMarkdown

    def run(self, root: Element) -> None:
        for element in list(root.iter()):
            if element.tag == "figure":
                _adopt_from_image(element)
            if element.attrib:
                _place(element)
                _lay_out(element)
            if _STYLED.intersection(classes_of(element)):
                element.attrib.setdefault("data-uses", "layout")
            if "r-fit-text" in classes_of(element):  # which reveal.js would fit past the margins
                element.set("class", element.attrib["class"].replace("r-fit-text", "fit-text"))
            if "panel-tabset" in classes_of(element):
                self._tabs(element)

    def _tabs(self, div: Element) -> None:
        """With the roles of a widget's guide, whose script and styles then serve.

        The heading of each later tab, which only paper shows, is the fragment that opens it.
        """
        level = next((child.tag for child in div if is_heading(child)), None)
        if not level:
            return
        name = "tabset:" + self.md.collector.mark(Target("tabset", (), 0))
        children, div[:] = list(div), []
        tabs, panel = Element("div", role="tablist"), div
        for child in children:
            if child.tag == level:
                is_first, own = not len(tabs), f"{name}.{len(tabs) + 1}"
                if is_first:
                    div.append(tabs)
                tab = SubElement(tabs, "button", type="button", role="tab", id=own)
                tab.text, tab[:] = child.text, deepcopy(child[:])
                tab.set("aria-controls", f"{own}:panel")
                tab.set("aria-selected", str(is_first).lower())
                tab.set("tabindex", "0" if is_first else "-1")
                panel = SubElement(div, "div", role="tabpanel", id=f"{own}:panel")
                panel.attrib |= {"aria-labelledby": own} | ({"class": "open"} if is_first else {})
                child.tag = "h3"
                if not is_first:
                    child.set("class", " ".join([*classes_of(child), "fragment", "turn"]))
            panel.append(child)


def _is_left_out(element: Element) -> bool:
    classes = classes_of(element)
    if "hidden" in classes:
        return not len(element)  # it held only macros
    when, unless = element.get("when-format"), element.get("unless-format")
    holds = (not when or when in _OUR_FORMATS) and unless not in _OUR_FORMATS
    holds &= "when-profile" not in element.attrib  # none is in force, so a teacher's part stays out
    if "content-hidden" in classes:
        return holds
    return "content-visible" in classes and not holds


def _adopt_from_image(figure: Element) -> None:
    """A caption appears, stretches and is aligned with its picture."""
    image = figure.find("p/img")
    if image is None or len(figure) != 2:
        return
    own = classes_of(image)
    if "fragment" in own or "r-stretch" in own:
        figure.set("class", " ".join([*classes_of(figure), *own]))
        del image.attrib["class"]
        if index := image.attrib.pop("fragment-index", None):
            figure.set("fragment-index", index)
    if image.get("fig-align") in _MARGINS:
        _style(figure, f"text-align: {image.get('fig-align')}")


def _place(element: Element) -> None:
    """Sizes become CSS, which takes any unit and outranks the theme."""
    for old, new in _RENAMED.items():
        if value := element.attrib.pop(old, None):
            element.set(new, value)
    classes = classes_of(element)
    if element.tag == "div" and "absolute" not in classes and "width" in element.attrib:
        width = element.attrib.pop("width")
        share = f"{float(width):.0%}" if re.fullmatch(r"0?\.[0-9]+", width) else _length(width)
        _style(element, f"flex: 0 1 {share}")
    if element.tag == "div" and {"columns", "column"} & {*classes} and "align" in element.attrib:
        edge = {"center": "center", "bottom": "end"}.get(element.attrib.pop("align"), "start")
        _style(element, f"align-{'items' if 'columns' in classes else 'self'}: {edge}")
    sides = ["width", "height"] if element.tag == "img" or "absolute" in classes else []
    sides += ["top", "right", "bottom", "left"] if "absolute" in classes else []
    for side in sides:
        if size := element.attrib.pop(side, None):
            _style(element, f"{side}: {_length(size)}")
    if (side := element.attrib.pop("fig-align", "")) in _MARGINS:
        _style(element, f"margin-inline: {_MARGINS[side]}")


def _lay_out(group: Element) -> None:
    """`layout-ncol=2`, `layout-nrow=2`, or `layout="[[70, 30], [100]]"` with a share for each."""
    cells = [child for child in group if child.tag != "figcaption"]
    columns, rows = group.get("layout-ncol", ""), group.get("layout-nrow", "")
    if re.fullmatch(r"[1-9][0-9]?", rows) and not columns:
        columns = str(-(-len(cells) // int(rows)))
    if re.fullmatch(r"[1-9][0-9]?", columns):
        shares = [1 / int(columns)] * len(cells)
    else:
        written = (
            re.findall(r"(?<![-\d.])\d*\.?\d+", r) for r in group.get("layout", "").split("]")
        )
        table = [[float(share) for share in row] for row in written]
        shares = [share / (sum(row) or 1) for row in table for share in row]
    if not shares:
        return
    group.set("class", " ".join([*classes_of(group), "grid-layout"]))
    for cell, share in zip(cells, shares, strict=False):
        wrapper = Element("div", style=f"flex-basis: {int(share * 1e4) / 100:g}%")
        wrapper.append(cell)
        group[list(group).index(cell)] = wrapper


def _length(size: str) -> str:
    return f"{size}px" if re.fullmatch(r"-?[0-9.]+", size) else size


def _style(element: Element, rule: str) -> None:
    element.set("style", f"{rule}; {element.get('style', '')}".strip())
