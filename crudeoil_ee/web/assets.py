"""Puts a page together from `static/`, with nothing left to fetch."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template


def asset(name: str) -> str:
    return files("crudeoil_ee.web").joinpath("static", name).read_text("utf-8")


def page(name: str, *, title: str, scripts: Sequence[str] = (), data: str = "") -> str:
    """The page of `name`.html, .css and .js. `scripts` run before its own; `data` is HTML."""
    sources = ("dom.js", "article.js", *scripts, f"{name}.js")
    script = "\n".join(map(asset, sources))
    return Template(asset("frame.html")).substitute(
        title=escape(title),
        style="\n".join(map(asset, ("page.css", "article.css", f"{name}.css"))),
        body=Template(asset(f"{name}.html")).substitute(
            title=escape(title), legend=asset("legend.html")
        ),
        data=data,
        script=script,
        # The browser then runs this script and no other.
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
