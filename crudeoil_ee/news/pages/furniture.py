"""Tells the parts of a page that are no part of an article."""

import re
from functools import lru_cache

from crudeoil_ee.news.markup import Element, Paragraph

_TAGS = {"nav", "aside", "footer", "form", "figure", "figcaption", "time", "dialog"}
_CLASS_WORDS = {
    *("ad", "ads", "advert", "advertisement", "banner", "promo", "sponsored", "newsletter"),
    *("related", "recommended", "popular", "trending", "sidebar", "widget", "more", "teaser"),
    *("share", "sharing", "social", "comment", "comments", "subscribe", "signup", "paywall"),
    *("byline", "author", "bio", "date", "timestamp", "meta", "tags", "breadcrumb", "breadcrumbs"),
    *("caption", "credit", "cookie", "cookies", "consent", "footer", "menu", "nav", "toolbar"),
    *("copyright", "disclaimer", "modal", "popup"),
}


@lru_cache(maxsize=4096)
def _names_furniture(names: str) -> bool:
    # "has-sidebar" and "category-ads" say something about an article.
    own = (n for n in names.split() if not re.match("(has|with|no|is|tag|category)[-_]", n))
    words = re.findall("[A-Z]?[a-z]+", " ".join(own))
    return not _CLASS_WORDS.isdisjoint(map(str.lower, words))


def is_furniture(element: Element) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return element.tag in _TAGS or _names_furniture(names)


def is_aside(element: Element) -> bool:
    """Whether it lies in a menu, a sidebar or the comments."""
    return any(
        outer.tag in ("nav", "aside", "footer")
        or re.search(r"(?i)(?<!\S)(comment|related)", f"{outer.get('class', '')} {outer.get('id')}")
        for outer in (element, *element.iterancestors())
        if outer.tag not in ("body", "html")
    )


def is_link(paragraph: Paragraph) -> bool:
    return 3 * paragraph.linked > 2 * len(paragraph.text)
