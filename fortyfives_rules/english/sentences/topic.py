from typing import NamedTuple


class Topic(NamedTuple):
    label: str
    text: str
