"""What an article has named, and what its events were about, before the passage being read."""

from collections import Counter

from crudeoil_ee.document import CARRIED
from crudeoil_ee.event_types import INCIDENTS
from crudeoil_ee.text.passage import NO_FACT, EventMention, Passage
from crudeoil_ee.text.words import Offsets
from crudeoil_ee.values.names import Name, Names


class History:
    """A `kind` is one of `CARRIED`, or in `here` also "hint". `span` and `here` are the place and
    the names of the passage that was last given to `move_to`. The rest is of the text before it."""

    def __init__(self, text: str) -> None:
        self._text, self.names = text, Names(text)
        self.span: Offsets = (0, 0)
        self.here: dict[str, list[Name]] = {}
        self.counts: dict[str, Counter[str]] = {kind: Counter() for kind in CARRIED}
        self.last_name: dict[str, str] = {}
        self.last_span: dict[tuple[str, str], Offsets] = {}
        self.last_market_facts: dict[str, str] = {}
        self._last_fact: dict[tuple[str, str | None], str] = {}
        self._counted = 0

    def move_to(self, passage: Passage) -> None:
        self.span = start, end = passage.offsets[0][0], passage.offsets[-1][1]
        self.here = {kind: self.names.between(kind, start, end) for kind in (*CARRIED, "hint")}
        for kind in CARRIED:
            for name in self.names.between(kind, self._counted, start):
                self.counts[kind][name.id] += 1
                self.last_name[kind] = name.id
                self.last_span[kind, name.id] = name.start, name.end
        self._counted = max(start, self._counted)

    def is_here(self, kind: str, id: str) -> bool:
        return any(name.id == id for name in self.here[kind])

    def ids_of(self, kind: str, passage: Passage, event: EventMention, *roles: str) -> list[str]:
        """Those that the event's arguments in these roles name, from the nearest to the trigger."""
        arguments = [role.entity for role in event.roles if role.label in roles]
        spans = map(passage.span_of, sorted(arguments, key=event.trigger.distance))
        return [
            n.id for start, end in spans for n in self.here[kind] if start < n.end and n.start < end
        ]

    def words(self, span: Offsets) -> str:
        return " ".join(self._text[slice(*span)].split())

    def commonest(self, kind: str) -> str | None:
        return max(self.counts[kind], key=self.counts[kind].__getitem__, default=None)

    def previous(self, kind: str, event: EventMention) -> str | None:
        """The last event's, of the same measure if there is one."""
        return self._last_fact.get((kind, _topic(event))) or self._last_fact.get((kind, None))

    def remember(self, event: EventMention) -> None:
        if event.facts.get("measure", "other") != "other":
            self.last_market_facts = event.facts
        for kind in CARRIED:
            # A poll is an aside, after which the report goes on.
            if (value := event.facts.get(kind, NO_FACT)) not in (NO_FACT, "POLL"):
                self._last_fact[kind, _topic(event)] = self._last_fact[kind, None] = value
                if kind in event.origins:
                    self.last_span.setdefault((kind, value), event.origins[kind])


def _topic(event: EventMention) -> str | None:
    return "incident" if event.trigger.label in INCIDENTS else event.facts.get("measure")
