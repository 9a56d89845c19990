"""From text to events, over a network."""

import os

# Otherwise ONNX Runtime reports usage to Microsoft. It reads this when it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
