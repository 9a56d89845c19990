#!/usr/bin/env python
"""Writes fixtures/encoder: a random two-layer BERT that knows the fixture corpus's words."""

import string
from pathlib import Path

import torch
from transformers import BertConfig, BertModel, BertTokenizer

from crudeoil_ee.corpora.crudeoilnews import SPLITS, CrudeOilNews

FIXTURES = Path(__file__).parent.parent / "fixtures"


def main() -> None:
    corpus = CrudeOilNews(FIXTURES / "crudeoilnews")
    text = " ".join(document.text for split in SPLITS for document in corpus.split(split))
    words = sorted({word for word in text.lower().replace(".", " ").split() if word.isalpha()})
    characters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *string.punctuation]
    pieces = list(dict.fromkeys([*pieces, *(f"##{c}" for c in characters), *words]))
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=64,
    )
    BertModel(config).save_pretrained(FIXTURES / "encoder")
    tokenizer = BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)})
    tokenizer.save_pretrained(FIXTURES / "encoder")


if __name__ == "__main__":
    main()
