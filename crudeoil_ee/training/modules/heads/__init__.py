"""Task heads: each adds one kind of label to passages."""
