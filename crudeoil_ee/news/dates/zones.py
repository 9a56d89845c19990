"""Time zones, as news names them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

# Hours from UTC. Where a name has a second meaning in Asia (CST, PST, BST), this is the later
# moment of the two. Names with no leading meaning, such as IST and AST, are left out.
_HOURS = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "PDT MST",
    -6: "CST MDT",
    -5: "EST CDT",
    -4: "EDT",
    -3: "BRT ART ADT",
    0: "Z UT UTC GMT WET",
    1: "BST CET WEST WAT MEZ",
    2: "CEST EET SAST MESZ",
    3: "MSK EEST EAT TRT",
    3.5: "IRST",
    4: "GST",
    5: "PKT",
    7: "WIB ICT",
    8: "SGT HKT MYT PHT AWST",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_FIXED = {name: hours for hours, names in _HOURS.items() for name in names.split()}
# Each follows its summer time: its short names, then the places of "London time".
_REGIONS = {
    "America/New_York": ("ET", "eastern,new york,ny"),
    "America/Chicago": ("CT", "central,chicago,houston"),
    "America/Denver": ("MT", "mountain,calgary"),
    "America/Los_Angeles": ("PT", "pacific"),
    "UTC": ("", "greenwich mean,coordinated universal"),
    "Europe/London": ("UK", "london,uk"),
    "Europe/Paris": ("", "central european,paris,vienna,berlin,amsterdam,geneva,oslo"),
    "Europe/Moscow": ("", "moscow"),
    "Asia/Dubai": ("", "dubai,gulf"),
    "Asia/Kolkata": ("", "india,indian"),
    "Asia/Singapore": ("", "singapore"),
    "Asia/Shanghai": ("", "beijing,china,hong kong"),
    "Asia/Tokyo": ("", "tokyo,japan"),
    "Australia/Sydney": ("AET", "sydney,australian eastern"),
}
_SHORT = {short: key for key, (short, _) in _REGIONS.items() if short}
_PLACES = {place: key for key, (_, places) in _REGIONS.items() for place in places.split(",")}

_OFFSET = r"(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?![\d:]| ?[ap]\.?m\b)"
_ZONE = (
    r"(?P<key>\b(?-i:[A-Z][A-Za-z]+)(?:/[a-z_]+(?:[+-]\w+)*)+)"
    rf"|(?:^[ (]*|\| ?|\b(?:GMT|UTC?) ?){_OFFSET}"
    r"|\b(?:(?:us|u\.s\.) )?(?P<place>" + "|".join(_PLACES) + r")"
    r"(?:(?: (?P<season>standard|daylight|summer))? time\b|(?= ?[)|]))"
    r"|(?<![\w/])(?P<name>" + "|".join(_FIXED | _SHORT) + r")(?![\w/]| ?[+-] ?\d)"
)
# In lower case these are words.
_WORDS = {"art", "eat", "west", "wet", "uk", "mt"}


def is_zone_name(name: str) -> bool:
    return name.lower() not in _WORDS and len(name) > 1 and name.upper() in _FIXED | _SHORT


def find_zone(written: str) -> tuple[tzinfo | None, str]:
    """The first zone in the words that follow a time, and the other words."""
    for match in re.finditer(_ZONE, written, re.IGNORECASE | re.ASCII):
        if zone := _zone_of(match):
            return zone, f"{written[: match.start()]}|{written[match.end() :]}"
    return None, written


def in_zone(moment: datetime, zone: tzinfo) -> datetime:
    """When clocks go back an hour comes twice, and this is the later."""
    readings = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    return max(readings, key=lambda reading: reading.astimezone(UTC))


def _zone_of(match: re.Match[str]) -> tzinfo | None:
    if match["sign"]:
        hours, minutes = int(match["hours"]), int(match["minutes"] or 0)
        offset = timedelta(hours=hours, minutes=minutes)
        is_real = hours <= 14 and minutes in (0, 15, 30, 45)
        return timezone(-offset if match["sign"] == "-" else offset) if is_real else None
    if name := match["name"]:
        if name.lower() in _WORDS and not name.isupper():
            return None
        if name.upper() in _FIXED:
            return timezone(timedelta(hours=_FIXED[name.upper()]))
        return ZoneInfo(_SHORT[name.upper()])
    if match["place"]:
        # "Western Pacific time" is not the zone that its last words name.
        if re.search(r"[a-z] $", match.string[: match.start()]):
            return None
        region = ZoneInfo(_PLACES[match["place"].lower()])
        return _in_season(region, match["season"].lower()) if match["season"] else region
    try:
        return ZoneInfo(match["key"])
    except (KeyError, ValueError, OSError):
        return None


def _in_season(region: ZoneInfo, season: str) -> tzinfo:
    offsets = [region.utcoffset(datetime(2024, month, 1)) or timedelta() for month in (1, 7)]
    return timezone(min(offsets) if season == "standard" else max(offsets))
