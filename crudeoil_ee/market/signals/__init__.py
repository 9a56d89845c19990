"""Counts of events by day or week. docs/signals.md gives the columns."""
