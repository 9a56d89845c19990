"""A passage is what a model reads at once: a sentence, or a window on an over-long one.

Positions here count words. `alignment` converts them from and to a document's characters.
"""

from dataclasses import dataclass, field, replace

from crudeoil_ee.document import ALL_LAYERS, Layer
from crudeoil_ee.text.words import Offsets, find_words

WINDOW_WORDS = 120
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
class Frame:
    """An event: its trigger, and what is known about it so far."""

    trigger: Mention
    roles: list[Role] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    cues: dict[str, tuple[int, int]] = field(default_factory=dict)


@dataclass(slots=True)
class Parse:
    """One entry a word. The root's head is -1."""

    pos: list[str]
    heads: list[int]
    relations: list[str]


@dataclass(slots=True)
class Passage:
    """Windows overlap, and `core` is the range of words that this one answers for. A link is
    (cause, effect, confidence), by position in `frames`.

    `marked` holds the only entity and event types that its labellers looked for, if they did not
    look for all. `readings` holds, for each event type that a classifier found in the passage,
    what each of that type's taggers saw: mentions that are labelled with a role or as `TRIGGER`.
    """

    words: list[str]
    offsets: list[Offsets]
    sentence: Offsets
    core: range
    entities: list[Mention] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    links: list[tuple[int, int, float | None]] = field(default_factory=list)
    parse: Parse | None = None
    layers: frozenset[Layer] = ALL_LAYERS
    marked: frozenset[str] | None = None
    readings: dict[str, list[list[Mention]]] = field(default_factory=dict)

    def marks(self, label: str) -> bool:
        return self.marked is None or label in self.marked

    @property
    def event_types(self) -> set[str]:
        return {frame.trigger.label for frame in self.frames}

    @property
    def has_all_entities(self) -> bool:
        return "all_entities" in self.layers and self.marked is None

    def blank(self) -> "Passage":
        return replace(self, entities=[], frames=[], links=[], parse=None, readings={})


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
