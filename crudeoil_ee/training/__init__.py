"""All that imports AllenNLP or PyTorch."""
