import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from internals import moves, saved_matches
from playing import (
    MOVES,
    Player,
    own_game,
    play,
    press_next,
    saved,
    seat_everyone,
    set_seconds,
    sit_down,
    to_move,
)
from serving import Served, client_of

import fortyfives_rules as ff
from fortyfives_rules.web.server.site import Keys
from fortyfives_rules.web.table.served_table import CLOSES_AFTER, Presence


@contextmanager
def program(*options):
    """The real command. Gives the process and the host's link."""
    command = [sys.executable, "-m", "fortyfives_rules", "serve", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as it:
        try:
            assert "host" in it.stdout.readline(), it.stderr.read()
            yield it, it.stdout.readline().strip()
        finally:
            it.kill()


def port_of(link):
    return re.search(r":(\d+)/", link)[1]


def test_everyone_comes_back_after_the_server_is_killed(phone):
    with program("--port", "0", "-r", "irish-25") as (server, link):
        assert link.startswith("http://127.0.0.1:")
        host = client_of(link)
        at = sit_down(host, seats=["me", "human"], players=2, name="Mae")
        page = phone(re.search(r'value="(http.*?)"', host.get(at).text)[1])
        page.get_by_label("Your name").fill("Ann")
        page.get_by_role("button", name="Sit here").click()
        mae = Player(host, at)
        while not page.locator(MOVES).count():
            mae.look(), mae.act()
        while saved().game.turn == 1:  # The deal is random, and Ann may take the trick.
            page.wait_for_selector(MOVES)
            press_next(page)
        hand, made = to_move([mae]).hand, moves(saved().game)
    page.get_by_text("Not connected").wait_for()
    page.get_by_role("button", name="Undo").press("Enter")
    page.get_by_text("not answering").wait_for()
    with program("--port", port_of(link)) as (server, same_link):
        assert same_link == link
        assert "moved on" in mae.tap("move", **mae.choice()).text
        assert to_move([mae]).hand == hand and moves(saved().game) == made
        while not page.locator(MOVES).count():
            mae.look(), mae.act()
        assert page.inner_text("#connection") == ""
        assert "not answering" not in page.inner_text("#toast")
        press_next(page)
        assert [seat for seat, _ in moves(saved().game)[len(made) :]].count(1) == 1
        if os.name == "posix":
            server.send_signal(signal.SIGINT)
            out, err = server.communicate()
            assert "Stopped" in out and (err, server.returncode) == ("", 0)
    host.close()


def test_a_match_from_the_browser_goes_on_in_the_terminal_and_comes_back(run):
    with Served() as served:
        host = served.client(host=True)
        player = to_move([Player(host, sit_down(host, "irish-25"))], 'value="play ')
        assert "another window" in run("play", "--resume").err
        move, cookies = player.choice()["move"], host.cookies
    assert run("play", "--resume", "--plain", typing=[move, "yes", "quit"]).status == 0
    with Served(port=served.port) as served:
        host = served.client(host=True)
        host.cookies = cookies
        assert len(to_move([Player(host, player.at)], 'value="play ').hand) == 4


def test_the_host_carries_on_a_match_from_the_terminal_without_running_its_bots_code(run, host):
    run("play", "--plain", "--seed", 1, "--bots", "steady", typing=["quit"])
    path = saved_matches()[0]
    path.write_text(path.read_text("utf-8").replace('"steady"', '"os:abort"', 1), "utf-8")
    chosen = {"id": re.search(r'name="id" value="(\w+)"', host.get("/matches").text)[1]}
    at, again = (host.post("/matches", data=chosen).headers["location"] for _ in range(2))
    assert at == again
    assert sorted(to_move([Player(host, at)]).hand) == sorted(map(str, saved().game.view(0).hand))
    assert saved().seats.played_by == ("human", "standard", "steady", "steady")


def test_a_table_that_is_left_lets_go_of_its_match_and_wakes_when_visited(served, monkeypatch):
    set_seconds(monkeypatch, closes_after=0.3)
    mover = to_move(seat_everyone(served, "pei", 2))
    hand = mover.hand
    while [*saved_matches()[0].parent.glob(".*.lock")]:
        time.sleep(0.05)
    assert to_move([mover]).hand == hand


def test_the_five_minutes_count_from_the_last_visit_and_not_from_the_last_move(guest, monkeypatch):
    idle_for, nearly = Presence.idle_for, CLOSES_AFTER - 1
    monkeypatch.setattr(Presence, "idle_for", lambda presence: idle_for(presence) + nearly)
    sit_down(guest)
    deadline = time.monotonic() + CLOSES_AFTER / 2
    while [*saved_matches()[0].parent.glob(".*.lock")]:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_finished_match_is_still_on_its_table_after_a_restart():
    with Served() as served:
        guest = served.client()
        at = play([Player(guest, sit_down(guest, own_game("match.hands = 1")))]).at
    with Served(port=served.port) as served:
        player = Player(served.client(), at)
        player.client.cookies = guest.cookies
        assert "Another match" in player.look()
        assert player.tap("next-match").status_code == 204


@contextmanager
def restarted(served, players):
    with Served(port=served.port) as again:
        for player in players:
            cookies, player.client = player.client.cookies, again.client()
            player.client.cookies = cookies
        yield again


def result_of(player):
    found = re.search(r'(?s)<h2 id="question".*</ol>', player.look())
    return found and found[0]


def test_a_restart_keeps_the_last_hands_result_for_whoever_has_not_read_it():
    with Served() as served:
        mae, ann = players = seat_everyone(served, "pei", 2)
        result = result_of(play(players, lambda it: "Next hand" in it.html))
    with restarted(served, players):
        assert result_of(mae) == result_of(ann) == result
        mae.act()
    with restarted(served, players):
        assert (result_of(mae), result_of(ann)) == (None, result)
        ann.act()
        assert to_move(players).hand


@pytest.mark.parametrize("first_to", [1, 2])
def test_a_restart_keeps_the_last_matchs_review(first_to):
    game = own_game(f"match.hands = 1\nseries.first_to = {first_to}")
    with Served() as served:
        guest = served.client()
        player = play([Player(guest, sit_down(guest, game))])
        player.tap("next-match")
    with restarted(served, [player]):
        score = player.client.get(f"{player.at}/score").text
        assert "Review the last match" in score and ("Match 1: won by" in score) == (first_to > 1)
        assert player.client.get(f"{player.at}/review").status_code == 200


@pytest.mark.parametrize("damage", ["", "format = 1\nholders = 3", "\0\0", "format = 99"])
def test_a_damaged_table_or_match_stops_nothing_else(damage):
    with Served() as served:
        host = served.client(host=True)
        lost, gone, kept = (sit_down(host) for _ in range(3))
    folder = served.site.folder / "tables"
    (folder / f"{lost.split('/')[-1]}.toml").write_text(damage)
    stored = (folder / f"{gone.split('/')[-1]}.toml").read_text("utf-8")
    next(path for path in saved_matches() if path.name in stored).write_text(damage)
    with Served(port=served.port) as served:
        host = served.client(host=True)
        statuses = [host.get(path).status_code for path in (lost, gone, kept, "/matches")]
        assert statuses == [404, 404, 200, 200]
        assert "1 saved match could not be read." in host.get("/matches").text


def test_a_table_that_names_no_possible_file_is_passed_over():
    with Served() as served:
        at = sit_down(served.client(host=True))
    [stored] = (served.site.folder / "tables").glob("*.toml")
    stored.write_text(stored.read_text().replace('match = "', 'match = "\\u0000'))
    with Served(port=served.port) as served:
        assert served.client(host=True).get(at).status_code == 404


@pytest.mark.parametrize("damage", ["", "\0\0", 'host = "short"', "host = "])
def test_damaged_keys_are_refused_with_the_way_out(tmp_path, damage):
    (tmp_path / "keys.toml").write_text(damage)
    with pytest.raises(ff.RecordError, match=r"(?s)keys\.toml.*delete it, new links"):
        Keys(tmp_path / "keys.toml")
