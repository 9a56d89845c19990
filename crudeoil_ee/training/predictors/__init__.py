"""What `allennlp predict` runs."""
