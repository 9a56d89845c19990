"""Runs the event types that `teach` added to a model folder, beside its unchanged network."""
