"""The rules editor: a form built from the schema."""
