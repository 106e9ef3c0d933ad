"""Changing a rules file's settings, and no other byte of it.

Writing a whole document back, even through a library that keeps comments, drops the comment beside
what is removed, and indents YAML afresh. So the readers say where each value is, and only that part
of the file is replaced.
"""
