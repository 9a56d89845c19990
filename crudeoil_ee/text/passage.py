"""A passage is what a model reads at once: a sentence, or a window on an over-long one.

Positions here count words. `alignment` converts them from and to a document's characters.
"""

from bisect import bisect_left, bisect_right
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from crudeoil_ee.document import ALL_LAYERS, Layer
from crudeoil_ee.text.words import Offsets, find_words

if TYPE_CHECKING:
    import numpy as np

WINDOW_WORDS = 120
NO_FACT = "none"
TRIGGER = "trigger"


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    label: str
    confidence: float | None = None

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end

    def distance(self, other: "Mention") -> int:
        return max(other.start - self.end, self.start - other.end)


@dataclass(slots=True)
class Role:
    entity: Mention
    label: str
    confidence: float | None = None


@dataclass(slots=True)
class EventMention:
    """An event: its trigger, and what is known about it so far.

    `choices` and `pointers` are the network's side of `facts`: by fact, its labels with their
    weights, and a weight for each word. `origins` count characters, and `facts_confidence` is the
    chance that all the facts are right. See `extraction.context`.
    """

    trigger: Mention
    roles: list[Role] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    cues: dict[str, tuple[int, int]] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)
    origins: dict[str, Offsets] = field(default_factory=dict)
    choices: dict[str, dict[str, float]] = field(default_factory=dict)
    pointers: dict[str, "np.ndarray"] = field(default_factory=dict)
    facts_confidence: float = 1.0
    is_taught: bool = False

    @property
    def confidence(self) -> float | None:
        """The chance that its trigger, type and facts are all right."""
        return self.trigger.confidence and round(self.trigger.confidence * self.facts_confidence, 4)


@dataclass(slots=True)
class Parse:
    """One entry a word. The root's head is -1."""

    pos: list[str]
    heads: list[int]
    relations: list[str]


@dataclass(slots=True)
class Passage:
    """Windows overlap, and `core` is the range of words that this one answers for. A link is
    (cause, effect, confidence), by position in `events`.

    `marked` holds the only entity and event types that its labellers looked for, if they did not
    look for all, and `unmarked` the types and roles that they could not have known. `readings`
    holds, for each event type that a classifier found in the passage, what each of that type's
    taggers saw: mentions that are labelled with a role or as `TRIGGER`. With `keeps_entities`,
    the entities are the model's input, and its tagger leaves them as they are.
    """

    words: list[str]
    offsets: list[Offsets]
    sentence: Offsets
    core: range
    entities: list[Mention] = field(default_factory=list)
    events: list[EventMention] = field(default_factory=list)
    links: list[tuple[int, int, float | None]] = field(default_factory=list)
    parse: Parse | None = None
    layers: frozenset[Layer] = ALL_LAYERS
    marked: frozenset[str] | None = None
    unmarked: frozenset[str] = frozenset()
    readings: dict[str, list[list[Mention]]] = field(default_factory=dict)
    keeps_entities: bool = False

    def words_of(self, start: int, end: int) -> slice:
        """The words that these characters touch."""
        first = bisect_right(self.offsets, start, key=lambda word: word[1])
        return slice(first, bisect_left(self.offsets, end, key=lambda word: word[0]))

    def span_of(self, mention: Mention) -> Offsets:
        return self.offsets[mention.start][0], self.offsets[mention.end - 1][1]

    def role_span(self, event: EventMention, *labels: str) -> Offsets | None:
        """That of the event's first argument with one of these roles."""
        return next((self.span_of(r.entity) for r in event.roles if r.label in labels), None)

    def replace_event(self, index: int, events: list[EventMention]) -> None:
        """Each of the new events has the old one's links."""

        def moved(old: int) -> range:
            shift = len(events) - 1
            return range(old + shift * (old > index), old + shift * (old >= index) + 1)

        self.events[index : index + 1] = events
        self.links = [
            (new_cause, new_effect, confidence)
            for cause, effect, confidence in self.links
            for new_cause in moved(cause)
            for new_effect in moved(effect)
        ]

    def add_events(self, events: list[EventMention]) -> None:
        """Keeps the events in reading order, and each link on its own events."""
        both = self.events + events
        order = sorted(range(len(both)), key=lambda index: both[index].trigger.start)
        self.events = [both[index] for index in order]
        self.links = [(order.index(a), order.index(b), chance) for a, b, chance in self.links]

    def marks(self, label: str) -> bool:
        return self.marked is None or label in self.marked

    @property
    def event_types(self) -> set[str]:
        return {event.trigger.label for event in self.events}

    @property
    def has_all_entities(self) -> bool:
        return "all_entities" in self.layers and self.marked is None

    def to_json(self) -> dict[str, Any]:
        """Its words and labels. AllenNLP calls this to write a passage."""
        events = [
            {
                "trigger": asdict(event.trigger),
                "roles": list(map(asdict, event.roles)),
                "properties": event.properties,
                "cues": event.cues,
                "choices": event.choices,
            }
            for event in self.events
        ]
        return {
            "words": self.words,
            "entities": list(map(asdict, self.entities)),
            "events": events,
            "links": self.links,
            "parse": self.parse and asdict(self.parse),
            "readings": {k: [list(map(asdict, r)) for r in v] for k, v in self.readings.items()},
        }

    def blank(self) -> "Passage":
        return replace(self, entities=[], events=[], links=[], parse=None, readings={})


def cut_passages(text: str, sentence: Offsets, window: int = WINDOW_WORDS) -> list[Passage]:
    """The sentence as passages of at most `window` words, whose cores cover each word once."""
    offsets = find_words(text, *sentence)
    step = window if len(offsets) <= window else window // 2
    margin = (window - step) // 2
    passages = []
    for core_start in range(0, len(offsets), step):
        start = max(0, core_start - margin)
        seen = offsets[start : core_start + step + margin]
        core = range(core_start - start, min(core_start - start + step, len(seen)))
        passages.append(Passage([text[a:b] for a, b in seen], seen, sentence, core))
    return passages
