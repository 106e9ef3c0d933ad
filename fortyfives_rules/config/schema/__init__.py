"""Every setting: its type, meaning, default, and when it applies."""
