"""From text to events, over a network."""
