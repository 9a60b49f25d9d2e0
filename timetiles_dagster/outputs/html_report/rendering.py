"""Fill the templates, with the styles and the scripts inlined."""

import base64
import hashlib
import shlex
from datetime import datetime
from pathlib import Path
from typing import Any

import jinja2

FOLDER = Path(__file__).parent
START = "\nstart();\n"


def render(**content: Any) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "number": "{:,}".format,
        "counted": _counted,
        "percent_of": _percent_of,
        "minute": _minute,
        "quoted": shlex.quote,
        "shortened": _shortened,
    }
    # The scripts share one scope. None uses another before the start, so any order will do.
    style, script = _joined("styles/*.css"), _joined("scripts/*.js") + START
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    page = templates.get_template("page.html")
    return page.render(content, style=style, script=script, policy=policy)


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob(pattern)))


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _percent_of(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    if part in (0, whole):
        return "100%" if part else "0%"
    share = 100 * part / whole
    return "<0.1%" if share < 0.1 else ">99.9%" if share > 99.9 else f"{share:.1f}%"


def _shortened(text: str, length: int = 160) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _minute(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"
