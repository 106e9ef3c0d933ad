"""The score pad, for a phone that lies beside real cards."""
