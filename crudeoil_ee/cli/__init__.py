"""The `crudeoil-ee` commands, one module each."""
