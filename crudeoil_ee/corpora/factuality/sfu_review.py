"""SFU Review: product reviews with their negation and speculation cues marked, as XML."""

from xml.etree.ElementTree import Element

from crudeoil_ee.corpora.factuality.statements import Statement, statement_document
from crudeoil_ee.corpora.reader import CorpusReader, Parts, hashed_split
from crudeoil_ee.corpora.treebank import join_words

# Its cp1252 punctuation was read as Latin-1, and became control characters.
_PUNCTUATION = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}


class SfuReview(CorpusReader):
    files = ("*/no*.xml", "*/yes*.xml")

    def _read(self) -> Parts:
        keyed = []
        for file in self._find():
            id = f"{file.name.parent.name}/{file.name.stem}"
            with file.blamed():
                statements = map(self._statement, file.xml().iter("SENTENCE"))
                keyed.append((id, statement_document(id, statements, self.repairs)))
        return hashed_split([(id, document) for id, document in keyed if document.text])

    def _statement(self, sentence: Element) -> Statement:
        stored = [word.text for word in sentence.iter("W") if word.text]
        words = [word.translate(_PUNCTUATION) for word in stored]
        self.repairs["sentences with control characters for punctuation, mended"] += words != stored
        tagged = sum(word.endswith("/SYM") for word in words)
        self.repairs["words that kept a tagger's /SYM, mended"] += tagged
        text, _ = join_words([word.removesuffix("/SYM") for word in words])
        cues = {cue.get("type") for cue in sentence.iter("cue")}
        return Statement(text, "negation" in cues, "speculation" in cues)
