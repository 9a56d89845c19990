"""The dataset reader, model and trainer that teach.jsonnet names."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import DataLoader, DatasetReader, Instance, Vocabulary
from allennlp.data.fields import MetadataField
from allennlp.models import Model
from allennlp.training import Trainer

from crudeoil_ee.corpora.examples import read_examples
from crudeoil_ee.extraction.model_folder import TaughtType
from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator
from crudeoil_ee.extraction.taught.features import Encoding, Weights
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.text.passage import cut_passages
from crudeoil_ee.training.teaching.cross_validation import cross_validate
from crudeoil_ee.training.teaching.fitting import FitSettings, Fitter, Labelled
from crudeoil_ee.training.teaching.shipped import shipped_sentences


@DatasetReader.register("taught_examples")
class TaughtExamplesReader(DatasetReader):
    """Reads a file of examples, and then the shipped sentences, through a frozen model. Each is
    encoded once, by the same int8 graphs as in extraction.

    # Parameters

    model : A folder that `teach` wrote.
    """

    def __init__(self, model: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._folder = Path(model)

    def _read(self, file_path: str) -> Iterator[Instance]:
        annotator = OnnxAnnotator(self._folder)
        schema, window = annotator.network_schema, annotator.window
        examples = read_examples([Path(file_path)])
        types = frozenset(event.type for example in examples for event in example.events)
        for example in examples:
            for gold in labelled_passages(example.document, window):
                encoding = annotator.encode(gold.blank())
                labelled = Labelled(encoding, gold.events, example.types or types, example.place)
                yield self.text_to_instance(labelled, schema)
        for sentence in shipped_sentences():
            for passage in cut_passages(sentence, (0, len(sentence)), window):
                yield self.text_to_instance(annotator.encode(passage), schema)

    def text_to_instance(self, sentence: Labelled | Encoding, schema: Schema) -> Instance:
        return Instance({"sentence": MetadataField(sentence), "schema": MetadataField(schema)})


@Model.register("taught_types")
class TaughtTypes(Model):
    """Logistic regressions on a frozen network's states and shipped priors, two for each type. Each
    is convex and is fitted to all its data at once, so there is no learning rate, epoch or seed.

    # Parameters

    threshold : The least confidence of a trigger.
    sense_penalty : The L2 penalty of the classifier of trigger words.
    role_penalty : That of the classifier of roles.
    background_weight : The shipped sentences' uses of a trigger word count as at most this many
        look-alikes. Some may be events of the new type, which nobody marked.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        threshold: float,
        sense_penalty: float,
        role_penalty: float,
        background_weight: float,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        if not (0 < threshold < 1 and min(sense_penalty, role_penalty, background_weight) > 0):
            raise ConfigurationError(
                "threshold must be between 0 and 1, and the penalties and background_weight above 0"
            )
        self._threshold = threshold
        self._settings = FitSettings(sense_penalty, role_penalty, background_weight)
        self.types: dict[str, TaughtType] = {}
        self.weights: Weights = {}

    def fit(self, instances: Sequence[Instance], folds: int) -> dict[str, Any]:
        """Returns each type's cross-validation."""
        sentences = [instance["sentence"].metadata for instance in instances]
        examples = [sentence for sentence in sentences if isinstance(sentence, Labelled)]
        background = [sentence for sentence in sentences if isinstance(sentence, Encoding)]
        schema = instances[0]["schema"].metadata
        fitter = Fitter(background, schema, self._settings)
        self.weights, scores = dict(fitter.shared), {}
        for name in dict.fromkeys(f.trigger.label for one in examples for f in one.events):
            own = [example for example in examples if name in example.types]
            self.types[name], weights = fitter.fit(name, own, self._threshold)
            self.weights |= weights
            scores[name] = cross_validate(fitter, name, own, self._threshold, folds)
        return scores

    # The data decides how many classifiers there are, so they are no fixed parameters.

    def get_extra_state(self) -> dict[str, Any]:
        return {
            "types": {name: asdict(taught) for name, taught in self.types.items()},
            "weights": {name: torch.tensor(array) for name, array in self.weights.items()},
        }

    def set_extra_state(self, state: dict[str, Any]) -> None:
        self.types = {name: TaughtType(**taught) for name, taught in state["types"].items()}
        self.weights = {name: tensor.numpy() for name, tensor in state["weights"].items()}


@Trainer.register("cross_validated")
class CrossValidatedTrainer(Trainer):
    """Fits a "taught_types" model. Its metrics are by cross-validation over the examples.

    # Parameters

    folds : At least 2.
    """

    def __init__(
        self, serialization_dir: str, model: Model, data_loader: DataLoader, folds: int
    ) -> None:
        super().__init__(serialization_dir, cuda_device=-1)
        if folds < 2:
            raise ConfigurationError(f"folds must be at least 2, not {folds}")
        self._model, self._data_loader, self._folds = model, data_loader, folds
        self._weights = Path(serialization_dir, "best.th")

    def train(self) -> dict[str, Any]:
        scores = self._model.fit(list(self._data_loader.iter_instances()), self._folds)
        torch.save(self._model.state_dict(), self._weights)
        return {"folds": self._folds, "types": scores}

    def get_best_weights_path(self) -> Path:
        return self._weights
