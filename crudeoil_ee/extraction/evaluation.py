"""Runs a model on labelled documents, and compares what it finds with their labels."""

from collections.abc import Sequence
from dataclasses import replace

from crudeoil_ee.document import Document
from crudeoil_ee.extraction.annotator import Annotator
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.text.alignment import labelled_passages, write_passages
from crudeoil_ee.text.passage import Passage


def evaluate(extractor: Extractor, gold: Sequence[Document]) -> Comparison:
    """The model reads each document twice: as raw text, and given its gold entities."""
    given = with_gold_entities(extractor.annotator, gold)
    return Comparison(gold, extractor.pipe(gold, clean=False), with_gold_entities=given)


def with_gold_entities(annotator: Annotator, gold: Sequence[Document]) -> list[Document] | None:
    """The events that the model finds when it is given the corpus's sentences, parses and entities.
    None for a model that always finds its own entities, as the transition system does."""
    documents, known = [], annotator.schema.entity_index
    for document in gold:
        labelled = list(labelled_passages(document, annotator.window))
        for passage in labelled:
            passage.entities = [e for e in passage.entities if e.label in known]
        passages = [
            replace(p.blank(), entities=list(p.entities), parse=p.parse, keeps_entities=True)
            for p in labelled
        ]
        documents.append(_annotated(annotator, document, passages))
        if [p.entities for p in passages] != [p.entities for p in labelled]:
            return None
    return documents


def without_context(annotator: Annotator, gold: Sequence[Document]) -> list[Document]:
    """What the network finds before context is applied, when a confidence is still a trigger's."""
    return [
        _annotated(annotator, d, [p.blank() for p in labelled_passages(d, annotator.window)])
        for d in gold
    ]


def _annotated(annotator: Annotator, gold: Document, passages: list[Passage]) -> Document:
    annotator.annotate(passages)
    found = Document(gold.text, gold.id)
    write_passages(found, passages)
    return found
