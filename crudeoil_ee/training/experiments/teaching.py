"""Has a trained model label unlabelled news, for a smaller one to learn from."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import orjson

from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.document import Document
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.training.experiments.plan import Run
from crudeoil_ee.training.export.export import export

# The teacher's time is best spent where there may be an event.
_SHARE_WITHOUT_TRIGGER_WORD = 0.3


def label_news(teacher: Run, sentences: int, output: Path) -> None:
    """One model-labelled document a sentence. The teacher runs as its int8 export, for speed."""
    labelled = load_documents(teacher.training_data[0])
    triggers = {event.trigger.text.lower() for document in labelled for event in document.events}
    news = load_documents(f"{teacher.settings.data}/news:train")
    with TemporaryDirectory() as folder, output.open("wb") as file:
        export(teacher.archive, Path(folder, "model"))
        extractor = Extractor.load(Path(folder, "model"))
        for document in extractor.pipe(choose_sentences(news, triggers, sentences)):
            if not document.skipped:
                file.write(orjson.dumps(document.to_dict()) + b"\n")


def choose_sentences(news: Sequence[Document], triggers: set[str], count: int) -> list[str]:
    random = Random(0)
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
