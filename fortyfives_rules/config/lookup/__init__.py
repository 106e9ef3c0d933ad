"""Finding a setting or a recipe by the words that players use."""
