"""Playing at a table, with a browser and without."""

import re
from html import unescape
from random import Random

from internals import read_record, saved_matches, user_folder

from fortyfives_rules.table import controller
from fortyfives_rules.web.table import served_table

# Whatever this seat could press next.
MOVES = "#hand .open, #choices button[name=move], #go-on"


def sit_down(client, game="", seats=(), **choices):
    """Returns the path of a new table, which has no pauses."""
    fields = {"game": game, "seat": list(seats), "pace": "fast"} | choices
    answer = client.post("/new", data=fields)
    assert answer.status_code == 303, answer.text
    return answer.headers["location"]


def seat_everyone(served, game, people, players=4, **choices):
    """The first is the host, and the computer has the seats after theirs."""
    clients = [served.client(host=not seat) for seat in range(people)]
    seats = ["me", *["human"] * (people - 1), *["standard"] * (players - people)]
    at = sit_down(clients[0], game, seats, players=players, name="Mae", **choices)
    for seat, client in list(enumerate(clients))[1:]:
        sat = client.post(f"{at}/sit", data={"seat": seat, "name": f"Guest {seat}"})
        assert sat.status_code == 204, sat.text
    return [Player(client, at) for client in clients]


class Player:
    """Reads the page, and presses only what it offers."""

    def __init__(self, client, at, seed=0):
        self.client, self.at, self._random = client, at, Random(seed)
        self.html = self.mark = ""

    def look(self, wait=False):
        answer = self.client.get(f"{self.at}/next", params={"seen": self.mark if wait else ""})
        if answer.status_code != 204:
            assert answer.status_code == 200, answer.text
            self.html, self.mark = answer.text, answer.headers["mark"]
        return self.html

    @property
    def stamp(self):
        return re.search(r'name="stamp" value="(.*?)"', self.html)[1]

    @property
    def hand(self):
        return re.findall(r'id="held-(\w+)"', self.html)

    @property
    def is_over(self):
        return "result panel stack final" in self.html

    def tap(self, what, **fields):
        return self.client.post(f"{self.at}/{what}", data={"stamp": self.stamp} | fields)

    def choice(self):
        """The fields of a move that the page offers, or None. It passes more often than it bids."""
        html, pick = self.html, self._random.choice
        moves = [unescape(it) for it in re.findall(r'name="move" value="(.*?)"', html)]
        if moves == [""]:
            return {"move": pick(re.findall(r'<option value="(.*?)"', html))}
        if "rob" in moves:
            return {"move": "rob", "card": pick(re.findall(r'name="card" value="(\w+)"', html))}
        if "discard" in moves:
            return {"move": "discard", "card": re.findall(r'value="(\w+)"[^>]* checked', html)}
        if "pass" in moves and self._random.random() < 0.8:
            return {"move": "pass"}
        bids = [move for move in moves if move.startswith("bid")]
        return {"move": pick([it for it in moves if it not in bids[1:]])} if moves else None

    def act(self):
        """Returns whether there was anything to do."""
        if ">Next hand<" in self.html:
            answer = self.tap("next-hand", hand=re.search(r'"hand" value="(\d+)"', self.html)[1])
        elif fields := self.choice():
            answer = self.tap("move", sure="" if "hand-over-" in self.html else "yes", **fields)
        else:
            return False
        assert answer.status_code == 204, answer.text
        return True


def play(players, until=lambda player: player.is_over, again=False):
    """Returns the player of whom `until` came true. With `again`, match after match."""
    has_looked = False
    while True:
        for player in players:
            player.look(wait=has_looked and len(players) == 1)
            if until(player):
                return player
            if player.is_over and player is players[0]:
                assert again, "the match ended first"
                player.tap("next-match")
            player.act()
        has_looked = True


def to_move(players, offer='name="move"'):
    return play(players, lambda player: offer in player.html)


def press_next(page):
    """In a browser, with the keyboard: a pass if it may, and otherwise the first thing offered."""
    before = page.locator("[name=stamp]").last.get_attribute("value")
    if page.locator("#hand [type=radio]").count():
        page.locator("#hand [type=radio]").last.check()
    passing = page.locator("#choices [value=pass]")
    button = passing if passing.count() else page.locator(MOVES).first
    id = button.get_attribute("id") or ""
    button.press("Enter")
    gone = f"#{id}" if id.startswith(("go-on", "hand-over")) else f"[name=stamp][value='{before}']"
    page.locator(gone).last.wait_for(state="detached")


def own_game(text, extends="merrimack-valley", name="ours"):
    """Puts a rules file in the host's folder, and returns its id on the catalog."""
    user_folder().mkdir(parents=True, exist_ok=True)
    (user_folder() / f"{name}.toml").write_text(f'extends = "{extends}"\n{text}\n', "utf-8")
    return f"own-{name}"


def set_seconds(monkeypatch, *, away_after=None, patience=None, closes_after=None):
    """Change how long the server gives a browser, a person who is to move, or an idle table."""
    for module, name, seconds in (
        (served_table, "_GRACE", away_after),
        (controller, "PATIENCE", patience),
        (served_table, "CLOSES_AFTER", closes_after),
    ):
        if seconds is not None:
            monkeypatch.setattr(module, name, seconds)


def saved():
    """The latest match, from its file."""
    return read_record(saved_matches()[0])
