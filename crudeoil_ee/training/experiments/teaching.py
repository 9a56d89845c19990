"""Has a trained model label unlabelled news, for a smaller one to learn from."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import orjson
import torch

from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.document import Document
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.training.experiments.plan import Run

# The teacher's time is best spent where there may be an event.
_SHARE_WITHOUT_TRIGGER_WORD = 0.3
_BATCH = 16


def label_news(teacher: Run, sentences: int, output: Path) -> None:
    """A document is a batch of sentences of like length, a paragraph each."""
    labelled = load_documents(teacher.training_data[0])
    triggers = {event.trigger.text.lower() for document in labelled for event in document.events}
    news = load_documents(f"{teacher.settings.data}/news:train")
    chosen = choose_sentences(news, triggers, sentences, Random(teacher.path.stem))
    chosen.sort(key=len)
    texts = ("\n\n".join(chosen[at : at + _BATCH]) for at in range(0, len(chosen), _BATCH))
    device = teacher.settings.device or ("cuda" if torch.cuda.is_available() else "cpu")
    with output.open("wb") as file:
        for document in Extractor.load(teacher.archive, device=device).pipe(texts):
            if not document.skipped:
                file.write(orjson.dumps(document.to_dict()) + b"\n")


def choose_sentences(
    news: Sequence[Document], triggers: set[str], count: int, random: Random
) -> list[str]:
    distinct = dict.fromkeys(
        " ".join(document.text[start:end].split())
        for document in news
        for start, end in find_sentences(document.text)
    )
    chosen = [
        sentence
        for sentence in distinct
        if not triggers.isdisjoint(sentence.lower().rstrip(".").split())
        or random.random() < _SHARE_WITHOUT_TRIGGER_WORD
    ]
    return random.sample(chosen, min(count, len(chosen)))
