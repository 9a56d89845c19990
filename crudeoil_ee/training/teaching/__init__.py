"""`crudeoil-ee teach`: new event types from a few sentences, on a frozen model folder."""
