"""Reads news files into documents."""

from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.reader import read_news
from crudeoil_ee.news.records import Refusal

__all__ = ["ReadOptions", "Refusal", "read_news"]
