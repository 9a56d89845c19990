"""What extraction needs of a model."""

from collections.abc import Sequence
from typing import Protocol

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import Passage


class Annotator(Protocol):
    """`annotate` fills blank passages in place, and may be called from many threads.

    One call is given the passages of about `characters_a_call` of text, from several documents.
    With 0 it is given one document's, for a model whose results depend on what else is in a batch.
    """

    schema: Schema
    language: str
    window: int
    fingerprint: str
    one_core_a_call: bool
    characters_a_call: int

    def annotate(self, passages: Sequence[Passage]) -> None: ...
