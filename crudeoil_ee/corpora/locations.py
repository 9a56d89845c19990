"""Finds labelled documents by the name that commands and configs give them."""

from crudeoil_ee.corpora.catalogue import corpus_of, parse_location
from crudeoil_ee.corpora.crudeoilnews import CrudeOilNews
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError


def load_documents(location: str) -> list[Document]:
    path, split = parse_location(location)
    if corpus := corpus_of(location):
        if not path.is_dir():
            raise UserError(f"{path} is missing. Get it with: crudeoil-ee data fetch {corpus.name}")
        return CrudeOilNews(path).split(split or "")
    if path.is_dir() or path.suffix == ".ann":
        from crudeoil_ee.corpora.brat import read_brat

        return list(read_brat(path))
    from crudeoil_ee.news.extracted import read_extracted

    return list(read_extracted(location))
