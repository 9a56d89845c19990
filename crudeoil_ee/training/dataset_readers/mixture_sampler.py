import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from allennlp.data import Instance
from allennlp.data.samplers import BatchSampler


@BatchSampler.register("mixture")
class MixtureSampler(BatchSampler):
    """Draws each data source's `share` afresh in every epoch, in batches of like length.

    # Parameters

    batch_size : Passages in a batch.
    """

    def __init__(self, batch_size: int) -> None:
        self._batch_size = batch_size

    def get_batch_indices(self, instances: Sequence[Instance]) -> Iterator[list[int]]:
        drawn = []
        for share, indices in _by_share(instances).items():
            whole, rest = divmod(ceil(share * len(indices)), len(indices))
            drawn += indices * whole + random.sample(indices, rest)
        drawn.sort(key=lambda index: _pieces(instances[index]) * random.uniform(0.95, 1.05))
        size = self._batch_size
        batches = [drawn[start : start + size] for start in range(0, len(drawn), size)]
        random.shuffle(batches)
        yield from batches

    def get_num_batches(self, instances: Sequence[Instance]) -> int:
        drawn = sum(ceil(share * len(found)) for share, found in _by_share(instances).items())
        return ceil(drawn / self._batch_size)

    def get_batch_size(self) -> int:
        return self._batch_size


def _by_share(instances: Sequence[Instance]) -> dict[float, list[int]]:
    groups = defaultdict(list)
    for index, instance in enumerate(instances):
        groups[instance["share"].metadata].append(index)
    return groups


def _pieces(instance: Instance) -> int:
    """An estimate that needs no tokenizer: "46.78" and "U.S." take several."""
    words = instance["passages"].metadata.words
    return len(words) + sum(2 for word in words if len(word) > 1 and not word.isalnum())
