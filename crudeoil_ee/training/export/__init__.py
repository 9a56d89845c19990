"""From an archive to a model folder that needs no PyTorch."""
