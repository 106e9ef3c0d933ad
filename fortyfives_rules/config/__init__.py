"""From a rules file to checked settings: reading -> schema -> merging -> checks -> pipeline."""
