"""Compiled rules: immutable tables and predicates. Each rule is decided in one module here."""
