"""A match with people at it, for any client. Begin with `controller.py`."""
