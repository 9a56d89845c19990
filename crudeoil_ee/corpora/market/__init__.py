"""The project's own labels of market facts, which are stored without their text."""
