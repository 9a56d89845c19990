import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.text.language import uncovered

ENGLISH = [
    "Oil slips",
    "BRENT LCOc1 -2.1% $71.20; WTI CLc1 -1.9% $67.80",
    "EL PASO, LOS ANGELES REFINERS EYE DAS ISLAND CARGO",
    "ENI, MOL, OMV, DNO, PKN UP",
    "Petróleos de Venezuela, Banco de la Nación sign accord",
    "Petróleo Brasileiro SA Taps Jean van der Berg",
    "Société Générale, Crédit Agricole trim outlook",
    "de facto leader sends tankers en route",
    "Sinopec (中国石化) trims refinery runs",
    "Газпром halts flows",
    "𝐎𝐢𝐥 𝐣𝐮𝐦𝐩𝐬 🚀🚀🚀",
    "71.20 70.85 69.90",
    "Brent slips - elperiodico.es/el-mercado/que-pasa",
    "Diesel margins narrow https://example.org/rss/cb-mi-aw-fo-dh-rw-cz-ov-l3-d3-dy-5y-zx-v0",
]
FOREIGN = {
    "zh": "WTI原油期货周二上涨2%，报每桶71.20美元。",
    "ja": "原油価格は火曜日に下落した。",
    "ko": "국제유가가 화요일 하락했다.",
    "ru": "Brent подешевела до $71,20 за баррель.",
    "ar": "تراجعت أسعار النفط يوم الثلاثاء",
    "es": "El precio del crudo Brent cayó un 2% este martes.",
    "fr": "Les cours du pétrole ont reculé mardi à Londres.",
    "de": "Die Ölpreise sind am Dienstag deutlich gefallen.",
    "pt": "O petróleo fechou em queda nesta terça-feira.",
    "nl": "De olieprijs is dinsdag verder gedaald.",
    "it": "Il prezzo del petrolio è sceso martedì.",
    "id": "Harga minyak mentah turun pada hari Selasa.",
}
HEADLINES = ["Petróleo sube 2%", "Ölpreis fällt", "LE PÉTROLE RECULE", "油价大跌", "Нефть дорожает"]


def skipped(sentences, language="en"):
    spans, start = [], 0
    for sentence in sentences:
        spans.append((start, start + len(sentence)))
        start += len(sentence) + 1
    return uncovered(" ".join(sentences), spans, language)


@pytest.mark.parametrize("headline", ENGLISH)
def test_english_headlines_are_read(headline):
    assert skipped([headline]) == [False]


@pytest.mark.parametrize("sentence", [*FOREIGN.values(), *HEADLINES])
def test_other_languages_are_skipped(sentence):
    assert skipped([sentence]) == [True]


@pytest.mark.parametrize(("language", "sentence"), FOREIGN.items())
def test_a_model_reads_its_own_language_and_not_english(language, sentence):
    english = "The price of oil fell on Tuesday after the talks."
    assert skipped([sentence, english], language) == [False, True]


def test_a_mixed_document_is_judged_by_sentence():
    sentences = [FOREIGN["es"], "Oil fell on Tuesday.", FOREIGN["zh"], "Oil slips"]
    assert skipped(sentences) == [True, False, True, False]


def test_a_sentence_without_evidence_follows_its_document():
    assert skipped([FOREIGN["de"], "Brent: 71,20 Dollar."]) == [True, True]
    english = "The price of oil fell on Tuesday after the talks in Vienna broke down."
    assert skipped([english, FOREIGN["de"], "Brent: $71.20."]) == [False, True, False]


def test_nothing_is_skipped_for_a_language_that_is_not_known():
    assert skipped(["Öljyn hinta laski.", FOREIGN["zh"]], "fi") == [False, False]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=30), max_size=4), st.sampled_from(["en", "zh", "de"]))
def test_any_text_gets_one_verdict_a_sentence(sentences, language):
    assert [type(verdict) for verdict in skipped(sentences, language)] == [bool] * len(sentences)
