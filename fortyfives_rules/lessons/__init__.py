"""Teaching any ruleset. Every answer and reason is the referee's, and nothing here prints."""
