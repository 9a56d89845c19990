"""A format 1 config in today's terms. It needs no PyTorch, so the runner can compare configs."""

from collections.abc import Mapping
from typing import Any

OLD_MODEL = "event_model"
_TYPES = {
    "tagger": "bio_crf_tagger",
    "gcn_roles": "gcn_role_classifier",
    "property": "property_classifier",
    "events": "event_classifier",
    "transitions": "transition_extractor",
    "event_types": "event_type_classifier",
    "dependencies": "dependency_parser",
}


def upgraded_config(config: Mapping[str, Any]) -> dict[str, Any]:
    """A whole training config, of either format."""
    model = config.get("model")
    if not (isinstance(model, dict) and model.get("type") == OLD_MODEL):
        return dict(config)
    trainer = dict(config.get("trainer", {}))
    if "callbacks" in trainer:
        trainer["callbacks"] = list(map(_upgraded_callback, trainer["callbacks"]))
    return {**config, "model": upgraded_model(model), "trainer": trainer}


def _upgraded_callback(old: Any) -> Any:
    is_templates = isinstance(old, dict) and old.keys() == {"type", "validation_start"}
    return {"type": "validate_from", "epoch": old["validation_start"]} if is_templates else old


def upgraded_model(old: Mapping[str, Any]) -> dict[str, Any]:
    """What experiments/lib/model.libsonnet makes of the same experiment."""
    rest = {key: value for key, value in old.items() if key != "type"}
    heads = [{"type": head} if isinstance(head, str) else dict(head) for head in rest.pop("heads")]
    weights = [head.pop("weight", 1) for head in heads]
    for head in heads:
        head["type"] = _TYPES.get(head["type"], head["type"])
        if head["type"] == "property_classifier" and "scope" in head:
            head["span_extractor"] = head.pop("scope")

    trainable: dict[str, Any] = {
        key: rest.pop(key) for key in ("encoder", "initializer", "teachers") if key in rest
    }
    if any(weight != 1 for weight in weights):
        trainable["loss_weights"] = weights
    is_alone = len(heads) == 1 and not trainable.keys() & {"teachers", "loss_weights"}
    trainable |= heads[0] if is_alone else {"type": "joint_extractor", "heads": heads}

    parts = {key: value for key in ("parser", "stages", "rules") if (value := rest.pop(key, None))}
    if heads and not parts:
        return trainable | rest
    return {"type": "pipeline", **parts, **({"trainable": trainable} if heads else {}), **rest}
