"""The Python side of the phone app, which runs under Pyodide with no socket and one visitor."""
