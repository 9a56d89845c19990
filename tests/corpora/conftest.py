import json
import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[2] / "fixtures" / "corpora"


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    """The data folder, holding a copy of the tiny corpora that a test may damage."""
    monkeypatch.setenv("CRUDEOIL_DATA", str(tmp_path / "corpora"))
    return shutil.copytree(FIXTURES, tmp_path / "corpora")


class OilCorpus:
    """Writes a corpus in CrudeOilNews's format."""

    def __init__(self, folder):
        self.folder = folder
        self.splits = {
            "train": [],
            "dev": [],
            "test": [],
            "entities_only": [],
            "augmented_from": {},
        }

    def add(self, name, *sentences, split="train", parent=None):
        path = self.folder / "annotations" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(sentences))
        if parent:
            self.splits["augmented_from"][name] = parent
        elif split:
            self.splits[split].append(name)
        (self.folder / "splits.json").write_text(json.dumps(self.splits))

    @staticmethod
    def sentence(text, *, entities=(), events=(), links=(), edges=None):
        words = text.split()
        chain = [f"dep/dep={index}/gov={index - 1}" for index in range(len(words))]
        return {
            "words": words,
            "lemma": [word.lower() for word in words],
            "pos-tags": ["NN"] * len(words),
            "stanford-colcc": edges or chain,
            "golden-entity-mentions": list(entities),
            "golden-event-mentions": list(events),
            "event-event-relations": list(links),
        }

    @staticmethod
    def span(text, start, end, type=None, **more):
        return {"text": text, "start": start, "end": end, "entity-type": type, **more}

    @classmethod
    def event(cls, id, trigger, at, type="movement-up-gain", arguments=(), **more):
        return {
            "id": id,
            "event_type": type,
            "trigger": cls.span(trigger, at, at + 1),
            "arguments": list(arguments),
            "polarity": "Positive",
            "modality": "Asserted",
            "intensity": "Neutral",
            **more,
        }


@pytest.fixture
def oil(tmp_path):
    return OilCorpus(tmp_path / "oil")
