"""`allennlp train`, `predict` and `evaluate`, for configs and archives that use our components."""
