"""Reads publication dates. Nothing is taken from today's date, and nothing is guessed."""

from crudeoil_ee.news.dates.days import AmbiguousDate
from crudeoil_ee.news.dates.publication import Published, is_date_line, read_date, read_published

__all__ = ["AmbiguousDate", "Published", "is_date_line", "read_date", "read_published"]
