"""Labels as class indices, for the heads that share them."""

from collections.abc import Sequence

import torch
from torch import Tensor

from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import Frame, Passage
from crudeoil_ee.training.tensors import IGNORED, sent_to


def role_targets(passage: Passage, schema: Schema) -> list[list[int]]:
    """A row a frame, and a column an entity."""
    rows = []
    for frame in passage.frames:
        roles = {(role.entity.start, role.entity.end): role.label for role in frame.roles}
        labels = (roles.get((entity.start, entity.end), "") for entity in passage.entities)
        rows.append([schema.role_index.get(label, 0) for label in labels])
    return rows


def property_targets(frames: Sequence[Frame], name: str, device: torch.device) -> Tensor:
    labels = [frame.properties.get(name) for frame in frames]
    indices = [PROPERTIES[name].index(label) if label else IGNORED for label in labels]
    return sent_to(device, indices)
