"""One row an incident, however many articles tell of it. docs/incidents.md gives the rules."""
