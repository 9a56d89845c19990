"""Starting from, or learning from, a model that is already trained."""
