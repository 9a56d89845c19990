import ast
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "crudeoil_ee"
LAYERS = [
    {"cli", "web"},
    {"training"},
    {"extraction", "market"},
    {"news", "outputs", "corpora", "scoring", "values"},
    {"text", "document", "event_types", "figures", "schema", "settings"}
    | {"errors", "endings", "startup"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def imports():
    """(the importing part, its file, the imported name), for all but the package's front door."""
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())) if part != "__init__" else ():
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((part, path, (prefix + name.name).split(".")) for name in node.names)


def test_imports_point_down():
    ours = [
        (path, DEPTH[part], DEPTH[name[1]])
        for part, path, name in imports()
        if name[0] == "crudeoil_ee" and name[1] != "__version__"
    ]
    assert ours
    assert [path for path, importer, imported in ours if imported < importer] == []


def test_only_training_imports_pytorch():
    heavy = {"torch", "allennlp", "allennlp_models", "transformers"}
    assert {part for part, _, name in imports() if name[0] in heavy} == {"training"}
