"""The table in a browser: each table's controller, kept going and drawn as HTML."""
