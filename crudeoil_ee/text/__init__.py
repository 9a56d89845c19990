"""Sentences, words, word pieces and tag decoding."""
