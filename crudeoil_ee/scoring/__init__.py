"""Compares predicted documents with labelled ones."""
