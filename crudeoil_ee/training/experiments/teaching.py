"""Has a trained model label unlabelled news, for a smaller one to learn from."""

from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.training.experiments.plan import Run
from crudeoil_ee.training.export.export import export


def label_news(teacher: Run, output: Path) -> None:
    """Also the corpus's articles that have no event layer. All of it is model-labelled."""
    data = teacher.settings.data
    texts = load_documents(f"{data}/crudeoilnews:entities_only") + load_documents(
        f"{data}/news:train"
    )
    with TemporaryDirectory() as folder, output.open("wb") as file:
        export(teacher.archive, Path(folder, "model"))
        for document in Extractor.load(Path(folder, "model")).pipe(texts):
            file.write(orjson.dumps(document.to_dict()) + b"\n")
