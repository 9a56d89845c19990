"""The CrudeOilNews corpus."""

from crudeoil_ee.corpora.crudeoilnews.corpus import SPLITS, CrudeOilNews

__all__ = ["SPLITS", "CrudeOilNews"]
