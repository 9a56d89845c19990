"""The report: one HTML file that holds its events, articles, styles and script."""

from crudeoil_ee.web.report.page import Report

__all__ = ["Report"]
