"""From a rules file to checked, plain settings.

text -> toml_reader, yaml_reader -> layer (keys, schema) -> chain -> merged -> lapse -> checks
"""
