"""FewFC, the Chinese financial events of CCKS-2020: JSON Lines, with a sentence a line."""

from pathlib import Path, PurePosixPath
from typing import Any

import orjson

from crudeoil_ee.corpora.files import CorpusFile, no_files
from crudeoil_ee.corpora.reader import CorpusReader, hashed_split
from crudeoil_ee.document import Argument, Document, Entity, Event, Sentence, Span

# FewFC has no entity types.
ENTITY_TYPE = "ARGUMENT"
_HELD_OUT_SHARE = 0.12

Record = dict[str, Any]


def is_fewfc(path: Path) -> bool:
    """Whether the file's first line is a FewFC sentence."""
    with path.open(encoding="utf-8-sig") as file:
        try:
            record = orjson.loads(next(filter(str.strip, file), ""))
        except ValueError:
            return False
    return isinstance(record, dict) and "content" in record and "text" not in record


def _text(record: Record, key: str) -> str:
    if not isinstance(value := record[key], str):
        raise TypeError(f'"{key}" must be text')
    return value


class FewFC(CorpusReader):
    """The path is the corpus's folder, or one file in its format. A split is a file's name.
    Event types and roles keep the corpus's spelling, which the task's score compares."""

    splits: tuple[str, ...] = (
        "train_base",
        "dev_base",
        "train_trans_5_type",
        "train_trans_2_type",
        "dev_trans",
        "test_trans",
    )
    files = ("original/*.json",)

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        if path.is_dir():
            folder = path / "original" if (path / "original").is_dir() else path
            self._paths = {file.stem: file for file in sorted(folder.glob("[!.]*.json"))}
        else:
            self._paths = {path.stem: path}
        if not self._paths:
            raise no_files(path, self.files)
        self.splits = tuple(self._paths)

    def split(self, name: str) -> list[Document]:
        """Such as "train_base", or one side of a hold-out: "train_base/train", "train_base/dev"."""
        whole, _, side = name.partition("/")
        if side in ("train", "dev"):
            keyed = [(document.text, document) for document in self.split(whole)]
            return hashed_split(keyed, dev_share=_HELD_OUT_SHARE)[side]
        self._check_split(name)
        file = CorpusFile(PurePosixPath(self._paths[name]), self._paths[name].read_bytes())
        with file.blamed():
            lines = file.text().split("\n")
        documents = []
        for number, line in enumerate(lines, 1):
            if line.strip():
                with file.blamed(f", line {number}"):
                    documents.append(self._document(orjson.loads(line)))
        return documents

    def whole(self) -> list[Document]:
        return [document for name in self.splits for document in self.split(name)]

    def _document(self, record: Record) -> Document:
        text = _text(record, "content")
        document = Document(text, str(record["id"]), sentences=[Sentence(0, len(text))])
        document.layers = frozenset({"all_entities", "events"} if "events" in record else ())
        for item in record.get("events", ()):
            self._add_event(document, item)
        spans = {(a.start, a.end, a.text) for event in document.events for a in event.arguments}
        document.entities = [Entity(*span, ENTITY_TYPE) for span in sorted(spans)]
        return document

    def _add_event(self, document: Document, item: Record) -> None:
        text = document.text
        mentions = [
            (_text(m, "role"), span) for m in item["mentions"] if (span := self._span(text, m))
        ]
        triggers = [span for role, span in mentions if role == "trigger"]
        if not triggers:
            self.repairs["events with no trigger, dropped"] += 1
            return
        self.repairs["further triggers of one event, dropped"] += len(triggers) - 1
        arguments = [
            Argument(span.start, span.end, span.text, ENTITY_TYPE, role)
            for role, span in mentions
            if role != "trigger"
        ]
        id, sentence = f"e{len(document.events) + 1}", Span.of(text, 0, len(text))
        document.events.append(Event(id, _text(item, "type"), triggers[0], sentence, arguments))

    def _span(self, text: str, mention: Record) -> Span | None:
        (start, end), word = mention["span"], mention["word"]
        if 0 <= start < end <= len(text) and text[start:end] == word:
            return Span(start, end, word)
        places = [place for place in range(len(text)) if word and text.startswith(word, place)]
        if not places:
            self.repairs["mentions whose word is not in their sentence, dropped"] += 1
            return None
        self.repairs["spans moved to match their word"] += 1
        nearest = min(places, key=lambda place: abs(place - start))
        return Span(nearest, nearest + len(word), word)
