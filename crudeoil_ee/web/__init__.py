"""The report, the notebook view and the server."""
