"""Labels as class indices, for the heads that share them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.event_types import STATUSES
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Passage
from crudeoil_ee.training.tensors import IGNORED, sent_to


def role_targets(passage: Passage, schema: Schema) -> list[list[int]]:
    """A row an event, and a column an entity."""
    rows = []
    for event in passage.events:
        roles = {(role.entity.start, role.entity.end): role.label for role in event.roles}
        labels = (roles.get((entity.start, entity.end), "") for entity in passage.entities)
        rows.append([schema.role_index.get(label, 0) for label in labels])
    return rows


def property_targets(events: Sequence[EventMention], name: str, device: torch.device) -> Tensor:
    labels = [event.properties.get(name) for event in events]
    indices = [PROPERTIES[name].index(label) if label else IGNORED for label in labels]
    return sent_to(device, indices)


def fact_targets(
    events: Sequence[EventMention], name: str, labels: Sequence[str], device: torch.device
) -> Tensor:
    """Which labels are right. Shape: (events, labels)."""
    index = {label: column for column, label in enumerate(labels)}
    right = np.zeros((len(events), len(labels)), bool)
    for row, event in zip(right, events, strict=True):
        choices = event.choices.get(name) or (_statuses(event) if name == "status" else ())
        row[[index[label] for label in choices if label in index]] = True
    return sent_to(device, right)


def _statuses(event: EventMention) -> Sequence[str]:
    """Those that a corpus's polarity and modality leave possible."""
    if event.properties.get("polarity") == "NEGATIVE":
        return ["denied"]
    ruled_out = {"ASSERTED": ("possible", "denied"), "OTHER": ("actual", "denied")}
    modality = event.properties.get("modality")
    return [status for status in STATUSES if modality and status not in ruled_out[modality]]


def pointer_targets(
    events: Sequence[EventMention], names: Sequence[str], words: int, device: torch.device
) -> Tensor:
    """The words that name each fact. Shape: (events, names, words)."""
    right = np.zeros((len(events), len(names), words), bool)
    for rows, event in zip(right, events, strict=True):
        for name, weights in event.pointers.items():
            rows[names.index(name), : len(weights)] = weights
    return sent_to(device, right)
