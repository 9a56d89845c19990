"""Corpora labelled for negation or uncertainty: the sources for polarity and modality."""
