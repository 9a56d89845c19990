"""Builds today's model for a format 1 archive or stage, and renames its weights as they load."""

from typing import Any

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model

from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.compat.archive_guard import is_loading_archive
from crudeoil_ee.training.migration.config import OLD_MODEL, upgraded_model
from crudeoil_ee.training.models.task_model import TaskModel
from crudeoil_ee.training.transfer.sources import trainable_part


@Model.register(OLD_MODEL)
class Format1Model(Model):
    """Never built itself. It stands where AllenNLP looks up the type that such an archive names."""

    default_predictor = "events"

    @classmethod
    def from_params(cls, params: Params, vocab: Vocabulary, **_: Any) -> Model:
        if not is_loading_archive():
            raise ConfigurationError(
                f'"{OLD_MODEL}" is only for old archives: docs/training.md lists the models'
            )
        if "heads" not in params:
            raise ConfigurationError(f'its "{OLD_MODEL}" has no heads')
        config = Params(upgraded_model(params.as_dict(quiet=True)))
        model = Model.from_params(config, vocab=Assets.of(vocab).to_vocabulary())
        model.register_load_state_dict_pre_hook(_rename_weights)
        return model


def _rename_weights(model: Model, weights: dict[str, Any], prefix: str, *_: Any) -> None:
    """Today's names pass unchanged: a new archive holds them for a stage with an old config."""
    trainable = trainable_part(model)
    place = prefix if trainable is model else f"{prefix}trainable."
    for old in [k for k in weights if k.startswith((f"{prefix}encoder.", f"{prefix}heads."))]:
        name = old.removeprefix(prefix).replace(".scope.extractor.", ".span_extractor.")
        if isinstance(trainable, TaskModel):
            name = name.removeprefix(f"heads.{trainable.name}.")
        weights[place + name] = weights.pop(old)
