"""Runs experiments in order, and keeps and tabulates their results."""
