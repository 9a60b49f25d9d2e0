"""SVG in which text stays text."""

from xml.etree import ElementTree

Element = ElementTree.Element

INK, FAINT, ACCENT, PAPER = "#30363d", "#6b7480", "#d1432b", "#ffffff"
CAPTION_HEIGHT = 26


def tag(name: str, *content: Element | str, **attributes: object) -> Element:
    element = Element(
        name, {key.replace("_", "-"): _plain(value) for key, value in attributes.items()}
    )
    element.text = "".join(part for part in content if isinstance(part, str))
    element.extend(part for part in content if not isinstance(part, str))
    return element


def picture(width: int, height: int, caption: str, *content: Element) -> str:
    """It brings its own paper, so that it reads the same on a dark page."""
    size = {"width": width, "height": height + CAPTION_HEIGHT}
    root = tag(
        "svg",
        tag("title", caption),
        tag("rect", fill=PAPER, **size),
        *content,
        tag("text", caption, x=8, y=height + 17, fill=INK, font_size=12),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height + CAPTION_HEIGHT}",
        font_family="system-ui,sans-serif",
        font_size=11,
        **size,
    )
    return ElementTree.tostring(root, "unicode")


def _plain(value: object) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)
