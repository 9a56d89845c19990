"""All that imports AllenNLP or PyTorch."""

# Export imports ONNX Runtime, whose telemetry `extraction` switches off. `startup` is for a copy
# that is on the path without being installed, and so has no .pth file.
import crudeoil_ee.extraction
import crudeoil_ee.startup  # noqa: F401
