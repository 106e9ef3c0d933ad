"""The words that players use for each setting, read from setting_words.toml."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import tomli

from .phrases import phrases_in


class SettingWords(NamedTuple):
    """A setting as players speak of it. The data file says what each field is for."""

    words: tuple[str, ...]
    topics: tuple[str, ...]
    ask: str
    choices: Mapping[str, object]
    label: str
    says: Mapping[str, str]


@cache
def setting_words() -> dict[str, SettingWords]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {
        key: SettingWords(
            phrases_in(each["words"]),
            phrases_in(each.get("topics", "")),
            each.get("ask", ""),
            dict(each.get("choices", ())),
            each.get("label", ""),
            each.get("says", {}),
        )
        for key, each in tomli.loads(text).items()
    }
