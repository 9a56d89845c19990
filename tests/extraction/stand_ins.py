"""Models with no network. A worker process imports this module to load one."""

import os
import signal
import time
from pathlib import Path

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import Mention


class ProcessModel:
    """Labels each sentence's first word with the id of the process that read it. Some words do
    harm, and leave a mark in `folder`."""

    schema = Schema((), {}, {})
    language, window, fingerprint, one_core_a_call = "en", 120, "process", True
    characters_a_call = 30_000

    def __init__(self, folder):
        self.folder = Path(folder)
        self.calls = []

    def annotate(self, passages):
        self.calls.append(len(passages))
        for passage in passages:
            word = passage.words[0]
            if word == "Poison" or (word == "Once" and not (self.folder / word).exists()):
                with (self.folder / word).open("a") as mark:
                    mark.write("x")
                os.kill(os.getpid(), signal.SIGKILL)
            if word == "Fail":
                raise KeyError("no such label")
            if word == "Sleep":
                (self.folder / word).touch()
                time.sleep(600)
            passage.entities.append(Mention(0, 1, str(os.getpid())))
