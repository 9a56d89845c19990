"""How a writer hands the work on each document to other processes.

A writer calls `each(render, documents)` once, with a picklable function of one document, and only
puts the results in order. By default `each` is `map`. `extract` gives one that runs `render` in its
workers, and its `documents` are then whatever that one takes, such as articles still to be read.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from crudeoil_ee.document import Document

Each = Callable[[Callable[[Document], Any], Iterable[Any]], Iterator[Any]]
