"""The one place that writes files: whole or not at all, and never over what a person wrote."""
