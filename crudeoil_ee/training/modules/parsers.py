"""Dependency parsers for new text."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import nn

from crudeoil_ee.document import Token
from crudeoil_ee.errors import needs_extra
from crudeoil_ee.text.alignment import align_parse
from crudeoil_ee.text.passage import Parse, Passage
from crudeoil_ee.text.words import Offsets
from crudeoil_ee.training.modules.corenlp_conventions import TOKEN, as_corenlp


def require_parse(passage: Passage) -> Parse:
    if passage.parse is None:
        raise ConfigurationError(
            'this model needs a parse, and the text has none: put it in a "pipeline" with a parser'
        )
    return passage.parse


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
    """Stanza's pipeline. An English parse is converted to the corpus's older conventions. The
    models stay outside the archive.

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
        cuts = [self._cut(passage) for passage in passages]
        parsed = self.pipeline([[text[start:end] for start, end in spans] for text, spans in cuts])
        for passage, (_, spans), sentence in zip(passages, cuts, parsed.sentences, strict=True):
            words = sentence.words
            parse = Parse(
                [word.xpos or word.upos for word in words],
                [word.head - 1 for word in words],
                [word.deprel for word in words],
            )
            if self._language == "en":
                parse = as_corenlp([word.text for word in words], parse)
            columns = zip(spans, parse.pos, parse.heads, parse.relations, strict=True)
            tokens = [Token(*span, pos, head, relation) for span, pos, head, relation in columns]
            passage.parse = align_parse(_from_zero(passage), tokens)

    def _cut(self, passage: Passage) -> tuple[str, list[Offsets]]:
        """The passage's text, and the tokens that a treebank would find in it."""
        text, offsets = "", _from_zero(passage)
        for word, (start, _) in zip(passage.words, offsets, strict=True):
            text = text.ljust(start) + word
        is_english = self._language == "en"
        return text, [match.span() for match in TOKEN.finditer(text)] if is_english else offsets


def _from_zero(passage: Passage) -> list[Offsets]:
    origin = passage.offsets[0][0]
    return [(start - origin, end - origin) for start, end in passage.offsets]
