from typing import Any

from allennlp.training.callbacks import TrainerCallback


@TrainerCallback.register("validate_from")
class ValidateFrom(TrainerCallback):
    """Skips validation in the early epochs. Unlike AllenNLP's "should_validate_callback", it always
    validates the last epoch, since only a validated epoch's weights are kept, and it is right after
    `--recover`.

    # Parameters

    epoch : The first epoch to validate, from 0.
    """

    def __init__(self, serialization_dir: str, epoch: int) -> None:
        super().__init__(serialization_dir)
        self._first = epoch

    def on_start(self, trainer: Any, **_: object) -> None:
        self._decide(trainer, trainer._start_after_epochs_completed)

    def on_epoch(self, trainer: Any, epoch: int, **_: object) -> None:
        self._decide(trainer, epoch + 1)

    def _decide(self, trainer: Any, epoch: int) -> None:
        trainer._should_validate_this_epoch = epoch >= min(self._first, trainer._num_epochs - 1)
