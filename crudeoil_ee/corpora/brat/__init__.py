"""brat's standoff format."""

from crudeoil_ee.corpora.brat.reader import read_brat, read_brat_schema

__all__ = ["read_brat", "read_brat_schema"]
