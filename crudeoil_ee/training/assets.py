"""All that a model needs besides its config and weights. It is kept in the archive's vocabulary.

That is the one part of an archive that AllenNLP builds from the data, and then hands to every
later use: to `--recover`, to distributed workers and to `load_archive`.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby
from os.path import abspath
from pathlib import Path
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import Instance, Vocabulary

from crudeoil_ee.document import FACTS, PROPERTIES
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import WINDOW_WORDS, Passage
from crudeoil_ee.training.transfer.sources import (
    ArchiveFiles,
    is_trained,
    pretrained_assets,
    trained_files,
)

FORMAT_VERSION = 2
ENTITY_LABELS, EVENT_LABELS, ROLE_LABELS = "entity_labels", "event_labels", "role_labels"
POS_TAGS, RELATION_LABELS = "pos_tags", "relation_labels"
NO_ROLE = "@@NO_ROLE@@"
# A name that ends in "labels" gets no padding token.
_NAMESPACE = "assets_not_labels"
_SOURCE_NAMESPACE = "source_not_labels"


@dataclass
class Assets:
    """`encoder` is the transformer's configuration. `stages` holds the model config and assets of
    each earlier archive that this one contains, by the path that it had. `ancestors` holds
    the config of each archive that the encoder came through, oldest first."""

    encoder: dict[str, Any]
    tokenizer: str
    schema: dict[str, Any]
    pos_tags: list[str]
    relations: list[str]
    language: str
    window: int
    stages: dict[str, dict[str, Any]] = field(default_factory=dict)
    ancestors: list[dict[str, Any]] = field(default_factory=list)
    format: int = FORMAT_VERSION

    def to_vocabulary(self) -> Vocabulary:
        """Labels go into namespaces, and the rest into one JSON token."""
        record, schema = asdict(self) | {"format": FORMAT_VERSION}, Schema.from_dict(self.schema)
        labels = {
            ENTITY_LABELS: schema.entity_types,
            EVENT_LABELS: schema.event_types,
            ROLE_LABELS: [NO_ROLE, *schema.roles],
            POS_TAGS: record.pop("pos_tags"),
            RELATION_LABELS: record.pop("relations"),
            **{f"{name}_labels": values for name, values in {**PROPERTIES, **schema.facts}.items()},
        }
        record["schema"] = {
            "event_roles": schema.event_roles,
            "role_types": schema.role_types,
            "facts": list(schema.facts),
        }
        return Vocabulary(tokens_to_add={_NAMESPACE: [json.dumps(record)], **labels})

    @classmethod
    def of(cls, vocab: Vocabulary) -> "Assets":
        if _NAMESPACE not in vocab.get_namespaces():
            raise ConfigurationError('this model needs a vocabulary of type "event_assets"')
        record = json.loads(vocab.get_token_from_index(0, _NAMESPACE))
        if record["format"] > FORMAT_VERSION:
            raise ConfigurationError(
                f"this archive is in format {record['format']}, and this release reads up to "
                f"format {FORMAT_VERSION}: upgrade crudeoil-ee"
            )
        if record["format"] == 1:  # it has its labels in the token
            return cls(**record)
        stored = record.pop("schema")
        schema = {
            "entity_types": labels_in(vocab, ENTITY_LABELS),
            "event_roles": {k: stored["event_roles"][k] for k in labels_in(vocab, EVENT_LABELS)},
            "role_types": {k: stored["role_types"][k] for k in labels_in(vocab, ROLE_LABELS)[1:]},
            "facts": {name: labels_in(vocab, f"{name}_labels") for name in stored["facts"]},
        }
        pos_tags, relations = labels_in(vocab, POS_TAGS), labels_in(vocab, RELATION_LABELS)
        return cls(**record, schema=schema, pos_tags=pos_tags, relations=relations)


def labels_in(vocab: Vocabulary, namespace: str) -> list[str]:
    """In the order of their indices. Asking AllenNLP for a missing namespace would add an empty
    one, which it cannot save."""
    is_present = namespace in vocab.get_namespaces()
    return list(vocab.get_index_to_token_vocabulary(namespace).values()) if is_present else []


@Vocabulary.register("event_assets", constructor="build")
class AssetsVocabulary(Vocabulary):
    @classmethod
    def build(
        cls,
        instances: Iterable[Instance],
        encoder: str,
        based_on: str | None = None,
        stages: list[str] | None = None,
        keep_labels: bool = False,
        language: str = "en",
        window: int = WINDOW_WORDS,
    ) -> Vocabulary:
        """
        # Parameters

        encoder : A Hugging Face name, a local folder, or an archive or exported model whose
            encoder is taken over. The model's `initializer` takes its weights from there.
        based_on : The encoder that the user asked for. A trained `encoder` must descend from it.
        stages : The archives of the earlier stages, the parser's included.
        keep_labels : Start from the labels of the `encoder` archive, and add the data's to them.
        language : The ISO 639-1 code of the text that the model reads.
        window : The most words that it reads at once.
        """
        instances = list(instances)
        passages: list[Passage] = [instance["passages"].metadata for instance in instances]
        parses = [passage.parse for passage in passages if passage.parse]
        schema = _observed_schema(passages)
        for declared, _ in groupby(instance["schema"].metadata for instance in instances):
            schema = schema.extended_by(declared) if declared else schema
        pos_tags = sorted({tag for parse in parses for tag in parse.pos})
        relations = sorted({relation for parse in parses for relation in parse.relations})
        ancestors = []
        if is_trained(encoder):
            parent_config, vocabulary = trained_files(encoder).description
            parent = Assets.of(vocabulary)
            ancestors = [*parent.ancestors, parent_config]
            if based_on:
                _require_descent(encoder, ancestors, based_on)
            config, tokenizer = parent.encoder, parent.tokenizer
            if keep_labels:
                schema = Schema.from_dict(parent.schema).extended_by(schema)
                pos_tags = list(dict.fromkeys(parent.pos_tags + pos_tags))
                relations = list(dict.fromkeys(parent.relations + relations))
        else:
            config, tokenizer = pretrained_assets(encoder)
        assets = Assets(config, tokenizer, {}, pos_tags, relations, language, window)
        assets.ancestors = ancestors
        for path in stages or ():
            stage_config, vocabulary = ArchiveFiles(Path(path)).description
            earlier = Assets.of(vocabulary)
            assets.stages[path] = {"model": stage_config["model"], "assets": asdict(earlier)}
            # Whatever an earlier stage can say must have a place here.
            schema = schema.extended_by(Schema.from_dict(earlier.schema))
        assets.schema = schema.to_dict()
        vocabulary = assets.to_vocabulary()
        vocabulary.add_token_to_namespace(encoder, _SOURCE_NAMESPACE)
        return vocabulary


def encoder_source(vocab: Vocabulary) -> str:
    """The `encoder` that a new model's vocabulary was built from."""
    source: str = vocab.get_token_from_index(0, _SOURCE_NAMESPACE)
    return source


def _require_descent(source: str, ancestors: list[dict[str, Any]], wanted: str) -> None:
    lineage = [*(config["vocabulary"].get("encoder", "") for config in ancestors), source]
    if abspath(wanted) not in map(abspath, lineage):
        raise ConfigurationError(
            f"this stage cannot use the encoder {wanted}: it continues {source}, which came from "
            f"{lineage[0]}. Train that on {wanted} first, or set start_from to null"
        )


def _observed_schema(passages: list[Passage]) -> Schema:
    events = [event for passage in passages for event in passage.events]
    schema = Schema.observed(
        (entity.label for passage in passages for entity in passage.entities),
        (event.trigger.label for event in events),
        ((e.trigger.label, role.label, role.entity.label) for e in events for role in e.roles),
    )
    facts = {name: {label for e in events for label in e.choices.get(name, ())} for name in FACTS}
    return replace(
        schema, facts={name: tuple(sorted(seen)) for name, seen in facts.items() if seen}
    )
