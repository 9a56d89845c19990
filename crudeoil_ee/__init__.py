"""Event extraction for commodity news.

This module is imported whenever Python starts (see `startup`), so its names load on first use.
"""

__version__ = "0.3.0"

_HOMES = {
    "Argument": "crudeoil_ee.document",
    "Document": "crudeoil_ee.document",
    "Entity": "crudeoil_ee.document",
    "Event": "crudeoil_ee.document",
    "Extractor": "crudeoil_ee.extraction.extractor",
    "UserError": "crudeoil_ee.errors",
    "count_signals": "crudeoil_ee.market.signals.counts",
    "merge_incidents": "crudeoil_ee.market.incidents.log",
    "merge_series": "crudeoil_ee.market.series.facts",
    "to_pandas": "crudeoil_ee.outputs.table",
}
__all__ = list(_HOMES)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crudeoil_ee.document import Argument as Argument
    from crudeoil_ee.document import Document as Document
    from crudeoil_ee.document import Entity as Entity
    from crudeoil_ee.document import Event as Event
    from crudeoil_ee.errors import UserError as UserError
    from crudeoil_ee.extraction.extractor import Extractor as Extractor
    from crudeoil_ee.market.incidents.log import merge_incidents as merge_incidents
    from crudeoil_ee.market.series.facts import merge_series as merge_series
    from crudeoil_ee.market.signals.counts import count_signals as count_signals
    from crudeoil_ee.outputs.table import to_pandas as to_pandas


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
