import pytest

from crudeoil_ee.news import ReadOptions, Refusal, read_news


class Reading:
    def __init__(self, inputs, options):
        self.remarks = []
        self.warnings = []
        told = {"notify": self.remarks.append, "warn": self.warnings.append}
        items = list(read_news(inputs, ReadOptions(**options), **told))
        self.refusals = [item for item in items if isinstance(item, Refusal)]
        self.documents = [item for item in items if not isinstance(item, Refusal)]
        self.texts = [document.text for document in self.documents]
        self.dates = [document.published for document in self.documents]
        self.dated = list(zip(self.dates, self.texts, strict=True))
        self.articles = [(d.id, d.published, d.text) for d in self.documents]
        self.refused = [(refusal.place, refusal.cause) for refusal in self.refusals]


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Reads a file, after writing `content` to it if that is given."""
    monkeypatch.chdir(tmp_path)

    def read(name, content=None, **options):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Reading([name], options)

    return read
