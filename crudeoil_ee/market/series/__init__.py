"""One row a figure, however many articles give it. docs/series.md gives the rules."""
