"""Labelled documents as AllenNLP instances."""
