"""Dependency parsers for new text."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import nn

from crudeoil_ee.errors import needs_extra
from crudeoil_ee.text.passage import Parse, Passage


class Parser(nn.Module, Registrable):
    """A constructor may ask for `build_stage`, which gives the model of an earlier archive."""

    def annotate(self, passages: Sequence[Passage]) -> None:
        """Sets each passage's `parse`."""
        raise NotImplementedError


@Parser.register("biaffine")
class BiaffineParser(Parser):
    """The tagger and parser of experiments/parser.jsonnet, which needs no download.

    # Parameters

    archive : Where it was trained to. It becomes part of the archive that uses it.
    """

    def __init__(self, build_stage: Callable[[str], Any], archive: str) -> None:
        super().__init__()
        self.model = build_stage(archive)

    def annotate(self, passages: Sequence[Passage]) -> None:
        self.model.annotate(passages)


@Parser.register("stanza")
class StanzaParser(Parser):
    """Stanza's pipeline, on our words. Its models stay outside the archive.

    # Parameters

    language : Fetch its models first, with `stanza.download(language)`.
    folder : Where they are, if not in Stanza's usual place. It holds in training only: an archive
        names no folder, so set STANZA_RESOURCES_DIR to run one.
    """

    def __init__(self, language: str = "en", folder: str | None = None) -> None:
        super().__init__()
        self._language = language
        self._place = {"dir": folder} if folder else {}

    @cached_property
    def pipeline(self) -> Callable[[list[list[str]]], Any]:
        with needs_extra("stanza", "The Stanza parser"):
            import stanza
        try:
            return stanza.Pipeline(  # type: ignore[no-any-return]
                self._language,
                processors="tokenize,pos,lemma,depparse",
                tokenize_pretokenized=True,
                download_method=None,
                verbose=False,
                **self._place,
            )
        except FileNotFoundError as error:
            raise ConfigurationError(
                "Stanza's models are missing. Fetch them with: "
                f"python -c \"import stanza; stanza.download('{self._language}')\""
            ) from error

    def annotate(self, passages: Sequence[Passage]) -> None:
        parsed = self.pipeline([passage.words for passage in passages])
        for passage, sentence in zip(passages, parsed.sentences, strict=True):
            words = sentence.words
            passage.parse = Parse(
                [word.xpos or word.upos for word in words],
                [word.head - 1 for word in words],
                [_OLD_RELATIONS.get(word.deprel, word.deprel) for word in words],
            )


# The corpus has the labels of Universal Dependencies 1.
_OLD_RELATIONS = {
    "obj": "dobj",
    "obl": "nmod",
    "obl:agent": "nmod",
    "obl:tmod": "nmod:tmod",
    "obl:npmod": "nmod:npmod",
    "obl:unmarked": "nmod:tmod",
    "nmod:unmarked": "nmod:npmod",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "flat": "compound",
    "fixed": "mwe",
}
