"""The tensor fields of an instance."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from allennlp.data import Field, Vocabulary

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.dataset_readers.indexer import PassageIndexer
from crudeoil_ee.training.tensors import IGNORED, sent_to

# Each field, and the value that pads it.
FIELDS = {
    "text": 0,
    "word_tags": 0,
    "entities": 0,
    "triggers": 0,
    "possible_entity_tags": True,
    "possible_trigger_tags": True,
    "roles": IGNORED,
    "unmarked_roles": False,
    "properties": IGNORED,
    "cues": 0,
    "links": IGNORED,
    "facts": False,
    "pointers": False,
    "event_types": False,
    "parse": IGNORED,
}


class PassageField(Field):
    """One of `FIELDS`. It is indexed once, and padded a batch at a time, where AllenNLP's own
    fields would pad each instance by itself."""

    __slots__ = ("array", "name", "passage")

    def __init__(self, name: str, passage: Passage) -> None:
        self.name, self.passage, self.array = name, passage, None

    def index(self, vocab: Vocabulary) -> None:
        self.array = PassageIndexer.of(vocab)(self.name, self.passage)

    def get_padding_lengths(self) -> dict[str, int]:
        return {}

    def as_tensor(self, padding_lengths: dict[str, int]) -> Any:
        return self.array

    def batch_tensors(self, tensor_list: list[Any]) -> Any:
        return _stacked(tensor_list, FIELDS[self.name], torch.device("cpu"))

    def human_readable_repr(self) -> Any:
        return self.array

    def __len__(self) -> int:
        return len(self.passage.words)


def batched_field(
    name: str, passages: Sequence[Passage], vocab: Vocabulary, device: torch.device
) -> Any:
    """A field as a data loader would give it, for passages that a model has just changed."""
    index = PassageIndexer.of(vocab)
    return _stacked([index(name, passage) for passage in passages], FIELDS[name], device)


def _stacked(arrays: list[Any], padding: int, device: torch.device) -> Any:
    if isinstance(arrays[0], dict):
        return {key: _stacked([row[key] for row in arrays], padding, device) for key in arrays[0]}
    shape = map(max, zip(*(array.shape for array in arrays), strict=True))
    batch = np.full((len(arrays), *shape), padding, arrays[0].dtype)
    for row, array in zip(batch, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return sent_to(device, batch)
