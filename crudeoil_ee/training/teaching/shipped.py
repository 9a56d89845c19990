"""What the package carries for `teach`."""

from pathlib import Path

CONFIG = Path(__file__).with_name("teach.jsonnet")


def shipped_sentences() -> list[str]:
    """Market news that was written for this project: the text of labels/market/written-*.jsonl."""
    return Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()
