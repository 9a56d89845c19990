"""Finds labelled documents by the name that commands and configs give them."""

import os
from pathlib import Path

from crudeoil_ee.corpora.crudeoilnews import CrudeOilNews
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError


def data_folder() -> Path:
    return Path(os.environ.get("DATA", "data"))


def load_documents(location: str) -> list[Document]:
    name, _, split = location.rpartition(":")
    return CrudeOilNews(Path(name)).split(split)
