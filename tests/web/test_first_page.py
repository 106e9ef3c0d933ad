import os
import re

from internals import user_folder
from playing import own_game, saved, sit_down
from serving import Served


def gold_entries(client):
    return re.findall(r'class="entry calling".*?href="(.*?)">(\w+)', client.get("/").text)


def test_the_rules_that_were_saved_last_are_offered_first(host):
    for age, (name, text) in enumerate(
        {"broken": "deal.kiddie = 99", "later": 'name = "Later"', "a": 'name = "Older"'}.items()
    ):
        own_game(text, name=name)
        os.utime(user_folder() / f"{name}.toml", (0, 1e9 - age))
    assert "Later, against the computer" in host.get("/").text
    assert 'value="own-later" selected' in host.get("/new").text
    sit_down(host)
    assert saved().game.rules.name == "Later"


def test_the_game_that_the_server_was_given_comes_before_them():
    own_game('name = "Ours"')
    with Served("pei") as served:
        assert "PEI, against the computer" in served.client().get("/").text


def test_the_gold_button_leads_to_the_table_where_the_others_are(host, guest):
    sit_down(guest)
    assert gold_entries(guest) == []
    at = sit_down(host, "pei", ["me", "human", "standard", "standard"], name="Mae")
    assert gold_entries(guest) == [(at, "Join")]
    assert "Mae, Cal and Dot; 1 seat free" in guest.get("/").text
    guest.post(f"{at}/sit", data={"seat": 1, "name": "Ann"})
    assert gold_entries(guest) == [(at, "Back")]
