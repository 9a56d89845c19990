"""Keeps a text a text when a spreadsheet opens it."""

_FORMULA_MARKS = ("=", "+", "-", "@")


def as_text(cell: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula: "-2%" becomes "'-2%"."""
    is_risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_MARKS)
    return f"'{cell}" if is_risky else cell
