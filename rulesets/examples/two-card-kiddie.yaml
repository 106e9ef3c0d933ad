# The same idea in YAML: indent a table's settings with spaces, never tabs.
name: Two-card Kiddie
extends: merrimack-valley

deal:
  kiddie: 2
