"""Registered models. docs/tensors.md shows how tensors flow through them."""
