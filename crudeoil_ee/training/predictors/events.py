from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from allennlp.predictors import Predictor

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.news import ReadOptions, read_news
from crudeoil_ee.news.source import shown_name
from crudeoil_ee.outputs.printable import printable
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.training.archive_annotator import ArchiveAnnotator


@Predictor.register("events")
class EventPredictor(Predictor):
    """Raw text in, and the JSON of `crudeoil-ee extract` out.

    An input is `{"text": ..., "id": ..., "published": ...}`. A file is read as `extract` reads it,
    but plain text is one input a line, where a line goes on for as long as its last sentence does.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._extractor = Extractor(ArchiveAnnotator(self._model))

    def predict(self, text: str, *, published: str | None = None) -> dict[str, Any]:
        return self.predict_json({"text": text, "published": published})

    def predict_json(self, inputs: dict[str, Any]) -> dict[str, Any]:
        if "text" not in inputs:
            raise UserError(f'an input needs "text"; this one has {", ".join(inputs) or "no keys"}')
        document = Document(inputs["text"], inputs.get("id"), inputs.get("published"))
        return next(self._extractor.pipe([document])).to_dict()

    def predict_batch_json(self, inputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [self.predict_json(item) for item in inputs]

    def read_file(self, name: str) -> Iterator[dict[str, Any]]:
        try:
            items = list(read_news([name], ReadOptions()))
        except UserError as error:
            raise SystemExit(printable(str(error))) from None
        documents = [item for item in items if isinstance(item, Document)]
        if len(documents) < len(items):
            refusals = (item for item in items if not isinstance(item, Document))
            raise SystemExit("\n".join(printable(f"refused {item}") for item in refusals))
        for document in documents:
            # The source of a table's or a feed's record also names its row.
            is_whole_file = document.source == shown_name(name)
            for text in _whole_lines(document.text) if is_whole_file else [document.text]:
                yield {"text": text, "id": document.id, "published": document.published}


def _whole_lines(text: str) -> Iterator[str]:
    sentences = find_sentences(text)
    start = sentences[0][0] if sentences else 0
    for (_, end), (following, _) in pairwise([*sentences, (len(text), len(text))]):
        if following == len(text) or "\n" in text[end:following]:
            yield text[start:end]
            start = following
