"""Lets `python -m fortyfives_rules` run the command."""

from .cli import main

if __name__ == "__main__":
    main()
