#!/usr/bin/env python
"""Rewrites the priors that the package ships for `teach`, from the corpus `news` and a
sentence encoder, which is downloaded.

Run it after any change to the candidates or cues of extraction/taught/. New weights in the bundled
model need no new run. It leaves out the sentences that bin/benchmarks/teach.py scores, the whole of
each test sentence's article, and the articles that the market labels hold out.
"""

import re
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from transformers import AutoModel, AutoTokenizer

from crudeoil_ee.corpora.keyed_examples import NewsSentence, read_keyed, sentences_by_key
from crudeoil_ee.extraction.model_folder import BUNDLED, TOKENIZER
from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator
from crudeoil_ee.extraction.taught.candidates import argument_candidates
from crudeoil_ee.extraction.taught.cues import candidate_cues
from crudeoil_ee.extraction.taught.features import GENERAL_ROLES, Weights, cue_table, pack
from crudeoil_ee.extraction.taught.inflection import lemma_of
from crudeoil_ee.settings import Settings
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.text.pieces import PieceEncoder
from crudeoil_ee.training.teaching.fitting import role_of
from crudeoil_ee.training.teaching.regression import regression
from crudeoil_ee.training.teaching.shipped import PRIORS
from crudeoil_ee.training.transfer.exported import ExportedFiles

LABELS = Path(__file__).parents[1] / "labels/teach"
LEAST_SENTENCES, WINDOW, WIDTH, NEIGHBOURS = 6, 10, 160, 12
ENCODER, ENCODER_WIDTH, ENCODER_WEIGHT = "sentence-transformers/all-mpnet-base-v2", 200, 0.75
LEAST_CUES, PENALTY = 5, 4.0


def word_vectors(texts: list[str]) -> tuple[dict[str, int], np.ndarray, np.ndarray]:
    """The words, the share of sentences that have each, and their positive pointwise mutual
    information with their neighbours, reduced by SVD."""
    sentences = [re.findall(r"[^\W\d_]+", text.lower()) for text in texts]
    counts = Counter(word for words in sentences for word in sorted(set(words)))
    rows = {w: row for row, (w, n) in enumerate(counts.most_common()) if n >= LEAST_SENTENCES}
    ids = np.array([rows.get(word, -1) for words in sentences for word in words + [""] * WINDOW])
    together = csr_array((len(rows), len(rows)))
    for gap in range(1, WINDOW + 1):
        pairs = np.stack([ids[:-gap], ids[gap:]])
        pairs = pairs[:, pairs.min(0) >= 0]
        together += csr_array((np.full(pairs.shape[1], WINDOW + 1.0 - gap), pairs), together.shape)
    table = (together + together.T).tocoo()
    totals = table.sum(1)
    smoothed = totals**0.75 / (totals**0.75).sum()
    information = np.log(table.data / totals[table.row] / smoothed[table.col])
    table.data = (np.maximum(0, information) * (table.row != table.col)).astype(np.float32)
    table.eliminate_zeros()
    vectors = normalize(randomized_svd(table.tocsr(), WIDTH, n_iter=4, random_state=0)[0])
    return rows, np.array([counts[word] for word in rows]) / len(texts), vectors


@torch.no_grad()
def encoder_vectors(words: list[str]) -> np.ndarray:
    """Each word's embedding as a text of its own, partly whitened. These know the subjects that the
    news seldom has."""
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    ids, embeddings = (
        tokenizer(words)["input_ids"],
        np.zeros((len(words), model.config.hidden_size)),
    )
    for _, alike in groupby(
        sorted(range(len(ids)), key=lambda r: len(ids[r])), lambda r: len(ids[r])
    ):
        for rows in torch.tensor(list(alike)).split(256):
            embeddings[rows.tolist()] = model(torch.tensor([ids[row] for row in rows]))[0].mean(1)
    embeddings = normalize(embeddings)
    directions, sizes, _ = np.linalg.svd(embeddings - embeddings.mean(0), full_matrices=False)
    return normalize((directions * sizes**0.5)[:, :ENCODER_WIDTH])


def similar_lemmas(rows: dict[str, int], shares: np.ndarray, vectors: np.ndarray) -> Weights:
    """By the bundled model's embeddings, for words of one piece, and by the news's vectors."""
    table = ExportedFiles(BUNDLED).weights["encoder.transformer.embeddings.word_embeddings.weight"]
    encode = PieceEncoder((BUNDLED / TOKENIZER).read_text("utf-8"))
    pieces = [encode([word])[0][1:-1] for word in rows]
    is_whole = np.array([len(own) == 1 for own in pieces])
    embeddings = normalize(table.numpy()[[own[0] for own in pieces]])
    embeddings = normalize(embeddings - embeddings[is_whole].mean(0)) * is_whole[:, None]
    groups = defaultdict(list)
    for word, row in rows.items():
        groups[lemma_of(word, rows)].append(row)
    known = normalize([embeddings[own].sum(0) for own in groups.values()]).astype(np.float32)
    used = normalize([shares[own] ** 0.5 @ vectors[own] for own in groups.values()]).astype(
        np.float32
    )
    # The news's vectors alone would make a field's name like "discovery".
    likeness = 0.7 * known @ known.T + 0.3 * used @ used.T
    np.fill_diagonal(likeness, 0)
    nearest = np.argpartition(-likeness, NEIGHBOURS)[:, :NEIGHBOURS]
    return {
        "lemmas": pack(list(groups)),
        "neighbours": nearest.astype(np.uint16),
        "likeness": np.take_along_axis(likeness, nearest, 1).round(2).astype(np.float16),
    }


def general_roles(sentences: dict[str, NewsSentence], usable: set[str]) -> Weights:
    annotator, cues, labels = OnnxAnnotator(BUNDLED), [], []
    documents = read_keyed(LABELS / "general.jsonl", "train", sentences)
    print(f"general roles from {len(documents.keys() & usable)} sentences")
    for key in sorted(documents.keys() & usable):
        for gold in labelled_passages(documents[key], annotator.window):
            passage = annotator.encode(gold.blank()).passage
            for event in gold.events:
                candidates = argument_candidates(passage, event.trigger)
                cues += candidate_cues(passage.words, event.trigger, candidates)
                labels += [GENERAL_ROLES.index(role_of(c, event) or "none") for c in candidates]
    counts = Counter(cue for own in cues for cue in own)
    columns = {c: at for at, c in enumerate(sorted(c for c in counts if counts[c] >= LEAST_CUES))}
    table = cue_table([[columns[c] for c in own if c in columns] for own in cues], len(columns))
    weights = regression(csr_array(table), np.eye(len(GENERAL_ROLES))[labels], PENALTY)
    return {"cues": pack(list(columns)), "general": weights.astype(np.float16)}


def unscored(sentences: dict[str, NewsSentence]) -> set[str]:
    """The keys of those that no score or check rests on."""
    files = list(LABELS.rglob("*.jsonl"))
    dev = {
        key
        for file in files
        for split in ("dev", "news")
        for key in read_keyed(file, split, sentences)
    }
    tested = {
        sentences[key].article for file in files for key in read_keyed(file, "test", sentences)
    }
    free = sentences_by_key(f"{LABELS.parent}/market:unlabelled").keys() - dev
    return {key for key, one in sentences.items() if key in free and one.article not in tested}


def main() -> None:
    sentences = sentences_by_key(f"{Settings.from_environment().data}/news")
    usable = unscored(sentences)
    rows, shares, vectors = word_vectors([s.text for key, s in sentences.items() if key in usable])
    # Smooth inverse frequency. Less their mean, the vectors of an ordinary sentence sum to nothing.
    rarity = 0.01 / (0.01 + shares)
    vectors -= np.average(vectors, 0, rarity * shares)
    encoded = ENCODER_WEIGHT * encoder_vectors(list(rows))
    joined = np.hstack([vectors, encoded - np.average(encoded, 0, rarity * shares)])
    scale = np.float32(abs(joined).max() / 40)
    np.savez_compressed(
        PRIORS,
        words=pack(list(rows)),
        rarity=rarity.astype(np.float16),
        vectors=(joined / scale).round().astype(np.int8),
        scale=scale,
        **similar_lemmas(rows, shares, vectors),
        **general_roles(sentences, usable),
    )


if __name__ == "__main__":
    main()
