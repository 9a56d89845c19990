"""What a span means: amounts, dates, countries and commodities. docs/values.md gives the forms."""

from crudeoil_ee.values.mentions import add_values

__all__ = ["add_values"]
