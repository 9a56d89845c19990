from collections.abc import Sequence
from typing import Any

from allennlp.common import Registrable
from torch import nn

from crudeoil_ee.text.passage import Passage


class Rule(nn.Module, Registrable):
    """Runs after a pipeline's stages. A constructor may ask for `assets`.

    `statistics` is what it counted in the training data, as plain dictionaries and lists. It is
    saved with the weights. `needs` and `gives` are as for a model.
    """

    needs: frozenset[str] = frozenset()
    gives: frozenset[str] = frozenset()
    statistics: Any = None

    def count(self, passages: Sequence[Passage]) -> None:
        """Sets `statistics` from labelled passages whose events were not merged."""

    def apply_to(self, passage: Passage) -> None:
        raise NotImplementedError

    def get_extra_state(self) -> Any:
        return self.statistics

    def set_extra_state(self, state: Any) -> None:
        self.statistics = state
