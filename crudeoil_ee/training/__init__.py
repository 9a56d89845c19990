"""All that imports AllenNLP or PyTorch."""

# A copy that is on the path without being installed has no .pth file to do this.
import crudeoil_ee.startup  # noqa: F401
