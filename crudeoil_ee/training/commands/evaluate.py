"""`allennlp evaluate`."""

from argparse import Namespace

from allennlp.commands.evaluate import evaluate_from_args

from crudeoil_ee.training.commands.ownership import is_our_archive


def is_ours(arguments: Namespace) -> bool:
    return is_our_archive(arguments.archive_file)


def run(arguments: Namespace) -> None:
    evaluate_from_args(arguments)
