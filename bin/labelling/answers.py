#!/usr/bin/env python
"""Checks a sheet's answers and, if all are sound, writes its labels. See docs/labelling.md."""

import argparse
import json
import re
import sys

from notation import LABELS, ROLES, SHEETS, TYPES, WORDS

from crudeoil_ee.corpora.market.keys import sentence_key
from crudeoil_ee.text.pieces import plain_word
from crudeoil_ee.text.words import find_words
from crudeoil_ee.values.commodities import COMMODITY_NAMES
from crudeoil_ee.values.countries import country_ids
from crudeoil_ee.values.country_names import COUNTRY_NAMES
from crudeoil_ee.values.mentions import AMOUNT_TYPES

LINE = re.compile(r'(\d+)([a-z]?)(?:\s+([A-Z_]+)\s+"(.+)"(\d?))?(\s.*)?')
AMOUNT_ROLES = ("DIFFERENCE", "FINAL_VALUE", "INITIAL_VALUE", "VOLUME")
DATE_ROLES = ("REFERENCE_POINT", "INITIAL_REFERENCE_POINT", "CONTRACT_DATE")
TYPE_OF_ROLE = dict.fromkeys(DATE_ROLES, "DATE") | {
    "ATTRIBUTE": "FINANCIAL_ATTRIBUTE",
    "DURATION": "DURATION",
    "FACILITY": "FACILITY",
    "FORECAST": "FORECAST_TARGET",
    "ACTIVITY": "OTHER_ACTIVITY",
}
KEPT = ("trigger", "type", "roles", "intensity")


class Sentence:
    """A sheet's sentence. Entities are {(start, end): type}, and roles {(start, end): role}."""

    def __init__(self, record):
        self.text = record["text"]
        self.offsets = find_words(self.text, 0, len(self.text))
        self.words = [plain_word(self.text[a:b]).lower() for a, b in self.offsets]
        self.entities = {(start, end): kind for start, end, kind in record["entities"]}
        self.events = {
            letter: event
            | {
                "trigger": tuple(event["trigger"]),
                "roles": {(start, end): role for start, end, role in event["roles"]},
            }
            for letter, event in record["events"].items()
        }
        self.unanswered = {k for k, event in self.events.items() if "status" not in event}

    def find(self, quoted):
        words = [plain_word(quoted[a:b]).lower() for a, b in find_words(quoted, 0, len(quoted))]
        size = len(words)
        spans = [(i, i + size) for i in range(len(self.words)) if self.words[i : i + size] == words]
        if not spans or not words:
            raise ValueError(f"the sentence has no whole words {quoted!r}")
        return spans

    def answer(self, letter, new_type, quoted, occurrence, rest):
        head, *edits = (part.strip() for part in rest.split("|"))
        if head == "-":
            for doomed in [letter] if letter else list(self.events):
                self.events.pop(doomed, None)
                self.unanswered.discard(doomed)
            return
        if not letter or not (quoted or letter in self.events):
            raise ValueError('no such event: a new one needs a letter and TYPE "words"')
        self.unanswered.discard(letter)
        old = self.events.get(letter, {"roles": {}})
        event = {key: old[key] for key in KEPT if key in old}
        event |= {"measure": "other", "status": "actual", "causes": []}
        self.events[letter] = event
        if quoted:
            if new_type not in TYPES:
                raise ValueError(f"{new_type} is no type")
            self._set_trigger(event, TYPES[new_type], quoted, occurrence)
        for word in head.split():
            read_word(event, word)
        for edit in filter(None, edits):
            self._edit(event, edit)

    def _set_trigger(self, event, kind, quoted, occurrence):
        spans = self.find(quoted)
        if int(occurrence or 1) > len(spans):
            raise ValueError(f"{quoted!r} occurs only {len(spans)} times")
        taken = {other.get("trigger") for other in self.events.values() if other is not event}
        free = [span for span in spans if span not in taken] or spans
        span = spans[int(occurrence) - 1] if occurrence else free[0]
        event["type"], event["trigger"] = kind, span
        if kind == "LEVEL":
            first = next((i for i in range(*span) if self.words[i][0].isdigit()), span[0])
            event["trigger"] = first, first + 1
            event["roles"][self._entity(span, "FINAL_VALUE", event)] = "FINAL_VALUE"

    def _edit(self, event, edit):
        name, equals, quoted = (part.strip() for part in edit.partition("="))
        if edit.startswith("-"):
            spans = self.find(quoted or edit[1:])
            gone = [s for s in event["roles"] if s in spans] or [
                s for s in event["roles"] if any(overlap(s, span) for span in spans)
            ]
            for span in gone:
                del event["roles"][span]
        elif equals and name in ROLES:
            span = min(self.find(quoted), key=lambda s: self._fit(s, event))
            span = self._entity(span, ROLES[name], event)
            # A country that reports its own output stays the producer.
            if name != "src" or span not in event["roles"]:
                event["roles"][span] = ROLES[name]
        else:
            raise ValueError(f"{edit!r} is neither role=words nor -words")

    def _fit(self, span, event):
        """Of repeated words, a whole entity is likelier than part of one; then the nearest."""
        is_part = span not in self.entities and any(overlap(span, s) for s in self.entities)
        return is_part, abs(span[0] - event["trigger"][0])

    def _entity(self, span, role, event):
        """The entity for these words. A new one takes the place of those that it overlaps."""
        touched = [s for s in self.entities if overlap(s, span)]
        if role in AMOUNT_ROLES and len(touched) == 1:
            known = touched[0]
            if self.entities[known] in AMOUNT_TYPES and known[0] <= span[0] and span[1] <= known[1]:
                numbers = [i for i in range(*known) if self.words[i][0].isdigit()]
                if all(span[0] <= i < span[1] for i in numbers):
                    return known
        kind = self._type(span, role, event)
        for old in touched:
            was = self.entities.pop(old)
            is_alike = was == kind or {was, kind} <= AMOUNT_TYPES or old == span
            for other in self.events.values():
                if (its_role := other["roles"].pop(old, None)) and is_alike:
                    other["roles"][span] = its_role
        self.entities[span] = kind
        return span

    def _type(self, span, role, event):
        text = self.text[self.offsets[span[0]][0] : self.offsets[span[1] - 1][1]]
        known = self.entities.get(span)
        if role in AMOUNT_ROLES:
            return known if known in AMOUNT_TYPES else amount_type(text.lower())
        if role == "ITEM":
            is_commodity = event["measure"] != "other" or "commodity" in event
            return "COMMODITY" if is_commodity else known or "ECONOMIC_ITEM"
        if role in TYPE_OF_ROLE:
            is_time = known in ("DATE", "DURATION") and TYPE_OF_ROLE[role] in ("DATE", "DURATION")
            return known if is_time else TYPE_OF_ROLE[role]
        if known and known not in ("COMMODITY", "ECONOMIC_ITEM", "FINANCIAL_ATTRIBUTE"):
            return known
        if country_ids(text, "LOCATION"):
            return "COUNTRY"
        if role in ("PLACE", "TYPE"):
            return "LOCATION"
        return "GROUP" if text.split()[-1].islower() else "ORGANIZATION"

    def problems(self):
        for letter in sorted(self.unanswered):
            yield f"{letter}: this proposed event has no answer"
        for letter, event in self.events.items():
            if "trigger" not in event:
                continue
            for other, earlier in self.events.items():
                if other < letter and overlap(event["trigger"], earlier.get("trigger", (0, 0))):
                    yield f"{letter}: its trigger overlaps {other}'s; retype or delete {other}"
            if event["type"] == "LEVEL" and "FINAL_VALUE" not in event["roles"].values():
                yield f"{letter}: a LEVEL needs its quoted amount"

    def record(self):
        order = sorted(self.events, key=lambda letter: self.events[letter]["trigger"])
        events = []
        for letter in order:
            event = self.events[letter] | {
                "roles": sorted([*span, r] for span, r in self.events[letter]["roles"].items()),
                "causes": [
                    order.index(cause)
                    for cause in self.events[letter].get("causes", ())
                    if cause in order and cause != letter
                ],
            }
            events.append({k: v for k, v in event.items() if v and v != "NEUTRAL"})
        entities = sorted([*span, kind] for span, kind in self.entities.items())
        key = sentence_key(self.text[a:b] for a, b in self.offsets)
        return {"key": key, "words": len(self.words), "entities": entities, "events": events}


def overlap(first, second):
    return first[0] < second[1] and second[0] < first[1]


def amount_type(text):
    if re.search(r"%|percent|per cent|pct", text):
        return "PERCENT"
    if re.search(r"[$€£]|cent|dollar|dlr|euro|yuan|yen|pence|usd|rupee|ringgit|\brs\b", text):
        return "PRICE_UNIT" if re.search(r"/|\b(a|an|per)\b", text) else "MONEY"
    if re.search(r"bpd|\bday\b|/d|daily|bcfd|cfd|\byear\b", text):
        return "PRODUCTION_UNIT"
    return "QUANTITY" if re.search(r"[a-z]", re.sub("[mb]illion", "", text)) else "NUMBER"


def read_word(event, word):
    if word in WORDS:
        key, value = WORDS[word]
        event[key] = value
    elif word in TYPES:
        event["type"] = TYPES[word]
    elif word in COMMODITY_NAMES:
        event["commodity"] = word
    elif word[0] == "@" and word[1:] in COUNTRY_NAMES:
        event["country"] = word[1:]
    elif re.fullmatch("<[a-z]", word):
        event["causes"].append(word[1])
    else:
        raise ValueError(f"{word} is no measure, status, type, commodity, country or flag")


def apply_answers(articles, lines):
    """Yields each mistake. A later line about an event amends an earlier one."""
    article, seen = None, set()
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            if line.startswith("#"):
                article = line[1:].split()[0]
                seen.add(article)
            elif line:
                if not (match := LINE.fullmatch(line)):
                    raise ValueError("a line starts with a sentence's number and an event's letter")
                if match[1] not in articles.get(article, ()):
                    raise ValueError("no such sentence is to be labelled")
                articles[article][match[1]].answer(*match.groups("")[1:])
        except ValueError as error:
            yield f"line {number}, #{article} {line}: {error}"
    for name, sentences in articles.items():
        if name not in seen:
            yield f"#{name} is not in the answers"
            continue
        for number, sentence in sentences.items():
            yield from (f"#{name} {number}{problem}" for problem in sentence.problems())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet")
    name = parser.parse_args().sheet
    try:
        sheet = json.loads((SHEETS / f"{name}.json").read_text("utf-8"))
        lines = (SHEETS / f"{name}.answers").read_text("utf-8").splitlines()
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing")
    articles = {
        number: {at: Sentence(record) for at, record in sentences.items()}
        for number, sentences in sheet["articles"].items()
    }
    if mistakes := list(apply_answers(articles, lines)):
        sys.exit("\n".join(mistakes))
    with (LABELS / f"{name}.jsonl").open("w", encoding="utf-8") as file:
        for sentences in articles.values():
            records = [
                sentence.record() | ({"text": sentence.text} if sheet["written"] else {})
                for sentence in sentences.values()
            ]
            print(json.dumps(records, separators=(",", ":"), ensure_ascii=False), file=file)
    print(f"{name}: {sum(map(len, articles.values()))} sentences")


if __name__ == "__main__":
    main()
