"""Which part of an article a column's name stands for."""

import re
import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

from crudeoil_ee.news.dates.zones import is_zone_name

LONGEST_NAME = 100
# As `simplified` spells them. A name in an earlier group beats one in a later group.
_USUAL_NAMES = {
    "text": (
        "text body content contents fulltext fullcontent fullarticle maintext bodytext textbody "
        "articletext articlebody articlecontent newstext newsbody newscontent storytext storybody",
        "article articles news story newsarticle fieldsbodytext contenttext "
        "tailparagraphs bodycontent",
    ),
    "lead": (
        "leadparagraph lead hlead lede",
        "standfirst subtitle subheadline subheading subhead deck intro",
    ),
    "summary": (
        "description summary",
        "abstract details",
        "snippet teaser excerpt desc trailtext",
        "sentence sentences paragraph message tweet",
    ),
    "title": (
        "title headline titles headlines",
        "articletitle newstitle storytitle articleheadline newsheadline newsheadlines "
        "headlinetext headlinemain webtitle",
        "heading header hl1",
    ),
    "date": (
        "published publishedat publishedon publisheddate publishedutc publishdate publicationdate "
        "publishingdate pubdate datepublished datepublish webpublicationdate",
        "date dates newsdate articledate storydate releasedate",
        "datetime timestamp publisheddatetime publicationdatetime",
        "created createdat createddate firstcreated posted postedat postdate dateposted",
        "versioncreated seendate dateissue",
    ),
    "time": ("publishedtime publishtime publicationtime timepublished pubtime", "time"),
    "zone": ("timezone tz pubdatetz",),
    "id": (
        "id",
        "articleid docid documentid newsid storyid accessionno",
        "guid uuid uid",
        "url",
        "link",
        "weburl",
    ),
}
PARTS = tuple(_USUAL_NAMES)
_USUAL = {
    name: (part, rank)
    for part, groups in _USUAL_NAMES.items()
    for rank, group in enumerate(groups)
    for name in group.split()
}
# Words around a usual name that do not change it: "Text_Headline", "content.rendered".
_BEFORE = {"text", "article", "news", "story", "post", "full", "main", "raw", "clean", "cleaned"}
_BEFORE |= {"fields", "attributes", "data", "node"}
_AFTER = {"rendered", "html", "text", "raw", "clean", "cleaned", "value"}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W_]+")
_LOOSE_RANK = 100


class Meaning(NamedTuple):
    """The lower `rank` wins. `zone` is one that the name gives, as "date_gmt" does."""

    part: str
    rank: float
    zone: str | None = None

    @property
    def is_loose(self) -> bool:
        return self.rank >= _LOOSE_RANK - 1


def simplified(name: Any) -> str:
    """Equal for "Published At", "publishedAt" and "published_at"."""
    return _simplified(str(name)[:LONGEST_NAME])


def meaning_of(name: Any) -> Meaning | None:
    return _meaning_of(str(name)[:LONGEST_NAME])


@lru_cache(maxsize=1024)
def _simplified(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_]+", "", plain) or plain.strip()


@lru_cache(maxsize=1024)
def _meaning_of(name: str) -> Meaning | None:
    name = name.removeprefix("_source.").removesuffix(".$date")  # Elasticsearch and MongoDB
    words = [word.lower() for word in _WORD.findall(name)]
    if len(words) > 1 and is_zone_name(words[-1]):
        found = _meaning_of(" ".join(words[:-1]))
        if found and found.part in ("date", "time"):
            # It is surer than the same name without a zone.
            return Meaning(found.part, found.rank - 0.5, words[-1].upper())
    if usual := _USUAL.get(_simplified(name)):
        return Meaning(*usual)
    while len(words) > 1 and (words[-1] in _AFTER or words[0] in _BEFORE):
        words = words[:-1] if words[-1] in _AFTER else words[1:]
        if usual := _USUAL.get("".join(words)):
            return Meaning(usual[0], _LOOSE_RANK + usual[1])
    return None
