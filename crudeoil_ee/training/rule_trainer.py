from pathlib import Path
from typing import Any

import torch
from allennlp.data import DataLoader
from allennlp.models import Model
from allennlp.training import Trainer


@Trainer.register("rules")
class RuleTrainer(Trainer):
    """For a model that joins trained stages: it changes no weight, and only lets the model's
    rules count the training data."""

    def __init__(self, serialization_dir: str, model: Model, data_loader: DataLoader) -> None:
        super().__init__(serialization_dir, cuda_device=-1)
        self._model, self._data_loader = model, data_loader
        self._weights = Path(serialization_dir, "best.th")

    def train(self) -> dict[str, Any]:
        passages = [item["passages"].metadata for item in self._data_loader.iter_instances()]
        for rule in self._model.rules:
            rule.count(passages)
        torch.save(self._model.state_dict(), self._weights)
        return {}

    def get_best_weights_path(self) -> Path:
        return self._weights
