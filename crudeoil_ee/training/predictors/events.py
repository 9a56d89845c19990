import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from allennlp.predictors import Predictor

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.training.archive_annotator import ArchiveAnnotator


@Predictor.register("events")
class EventPredictor(Predictor):
    """Raw text in, and the JSON of `crudeoil-ee extract` out.

    An input is `{"text": ..., "id": ..., "published": ...}`. A file holds JSON Lines, or plain text
    with one input a line, where a line goes on for as long as its last sentence does.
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
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise SystemExit(f"{name} is not UTF-8 ({error}): save it as UTF-8") from None
        if not text.lstrip().startswith("{"):
            yield from ({"text": line} for line in _whole_lines(text))
            return
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if line.strip():
                    yield json.loads(line)
            except json.JSONDecodeError as error:
                raise SystemExit(f"{name}, line {number}: not JSON ({error.msg})") from None


def _whole_lines(text: str) -> Iterator[str]:
    sentences = find_sentences(text)
    start = sentences[0][0] if sentences else 0
    for (_, end), (following, _) in pairwise([*sentences, (len(text), len(text))]):
        if following == len(text) or "\n" in text[end:following]:
            yield text[start:end]
            start = following
