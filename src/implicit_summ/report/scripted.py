"""A page with a script of its own, in one file that loads nothing."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from implicit_summ.text.cleaning import encodable


def scripted_page(package: str, /, **content: Any) -> str:
    """From the package's page.html.jinja, page.js and page.css."""
    script, style = ((files(package) / f"page.{kind}").read_text("utf-8") for kind in ("js", "css"))
    templates = Environment(
        loader=PackageLoader(package, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("page.html.jinja").render(
        style=Markup(style),
        script=Markup(script),
        # The browser runs this script and no other, whatever a message holds.
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        **content,
    )
    return encodable(page)


def embedded_json(data: Any) -> Markup:
    """For a script element, which no "<" in it can end."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))
