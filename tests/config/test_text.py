"""Bytes become the text that was saved."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import KIB, tidied

WESTERN = [
    "Pádraig\n",
    "Name\nMáire Ní Bhriain\nAnn\n",
    'name = "Éamon Ó Sé"\nextends = "pei"\n',
    "# D’Arcy\nJoe O’Neil, £5\n",
    "Hélène Côté\nZoë\n",
    "# coding: mac_roman\nRenée\n",
]
OTHER = ["♠♥♦♣\n", 'name = "★Stars★ 5♥"\n', "李明\nИван\nᐃᓄᒃ\n", "🃏\n🎲\n"]


@pytest.mark.parametrize("text", WESTERN)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_a_short_file_with_no_mark(text, encoding):
    assert tidied(text.encode(encoding), KIB) == text


@pytest.mark.parametrize("text", WESTERN + OTHER)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_any_script_in_unicode(text, encoding):
    assert tidied(text.encode(encoding), KIB) == text


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "S"], exclude_characters="`"), min_size=1))
def test_valid_utf_8_is_read_as_utf_8(name):
    text = f'name = "{name}"\n'
    assert tidied(text.encode(), KIB * KIB) == text


def test_mac_roman():
    text = "Name\nFrançois O’Brien\nThérèse\n"
    assert tidied(text.replace("\n", "\r").encode("mac_roman"), KIB) == text


def test_one_accent_far_into_a_long_file():
    text = "# A remark.\n" * 3000 + "Seán\n" + "# A remark.\n" * 1000
    assert tidied(text.encode("cp1252"), KIB * KIB) == text
