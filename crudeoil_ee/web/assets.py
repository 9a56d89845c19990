"""Puts a page together from `static/`, with nothing left to fetch."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template


def asset(name: str) -> str:
    return files("crudeoil_ee.web").joinpath("static", *name.split("/")).read_text("utf-8")


def page(folder: str, *, title: str, parts: Sequence[str] = (), data: str = "") -> str:
    """The page of `folder`'s page.html, .css and .js. `parts` are its other scripts, which run
    first, and styles, which come last. `data` is HTML."""
    scripts = (f"{folder}/{name}" for name in (*parts, "page.js") if name.endswith(".js"))
    styles = (f"{folder}/{name}" for name in ("page.css", *parts) if name.endswith(".css"))
    script = "\n".join(map(asset, ("dom.js", "article.js", *scripts)))
    return Template(asset("frame.html")).substitute(
        title=escape(title),
        style="\n".join(map(asset, ("frame.css", "article.css", *styles))),
        body=Template(asset(f"{folder}/page.html")).substitute(
            title=escape(title), legend=asset("legend.html")
        ),
        data=data,
        script=script,
        # The browser then runs this script and no other.
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
