"""`allennlp predict`. AllenNLP hands a predictor single lines, which would cut hard-wrapped
sentences, so one that has `read_file` is given the whole file."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from allennlp.commands.predict import _get_predictor, _PredictManager
from allennlp.common import logging as allennlp_logging

from crudeoil_ee.errors import UserError


class _WholeFileManager(_PredictManager):
    def __init__(self, predictor: Any, input_file: str, *args: Any, **options: Any) -> None:
        # Read before the output file is emptied, so that bad input leaves it as it was.
        reads_files = hasattr(predictor, "read_file") and not options["has_dataset_reader"]
        self._inputs = list(predictor.read_file(input_file)) if reads_files else None
        super().__init__(predictor, input_file, *args, **options)

    def _get_json_data(self) -> Iterator[dict[str, Any]]:
        yield from super()._get_json_data() if self._inputs is None else self._inputs


def run(arguments: Namespace) -> None:
    if arguments.silent and not arguments.output_file:
        raise UserError("with --silent, give --output-file too")
    allennlp_logging.FILE_FRIENDLY_LOGGING = arguments.file_friendly_logging
    try:
        predictor = _get_predictor(arguments)
    except json.JSONDecodeError as error:
        raise UserError(f"--predictor-args or the archive holds faulty JSON: {error}") from error
    _WholeFileManager(
        predictor,
        arguments.input_file,
        arguments.output_file,
        arguments.batch_size,
        print_to_console=not arguments.silent,
        has_dataset_reader=arguments.use_dataset_reader,
        multitask_head=arguments.multitask_head,
    ).run()
