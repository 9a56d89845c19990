"""Unlabelled articles, for masked-language training."""

from crudeoil_ee.corpora.files import loose_files
from crudeoil_ee.corpora.reader import CorpusReader, Parts, hashed_split
from crudeoil_ee.errors import UserError
from crudeoil_ee.news import ReadOptions, Refusal, read_news


class UnlabelledNews(CorpusReader):
    files = ("*.jsonl",)

    def _read(self) -> Parts:
        files = [str(file) for file in loose_files(self.path, self.files)]
        keyed = []
        for item in read_news(files, ReadOptions(date_column=""), notify=lambda remark: None):
            if not isinstance(item, Refusal):
                item.layers = frozenset()
                # By title, since a wire service sends one story several times.
                keyed.append((item.text.partition("\n")[0].casefold(), item))
            elif item.place is None:
                raise UserError(str(item))
            else:
                self.repairs[f"articles dropped, since {item.cause}"] += 1
        return hashed_split(keyed, dev_share=0.02)
