"""Steps with no weights, which turn what taggers saw into events."""
