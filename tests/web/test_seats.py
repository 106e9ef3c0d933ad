import pytest
from internals import moves
from playing import Player, own_game, play, saved, seat_everyone, set_seconds, sit_down, to_move

MARKUP = """<b x="y">&'{{7*7}}"""


@pytest.fixture
def no_grace(monkeypatch):
    """A browser that is not waiting for a picture is away at once."""
    set_seconds(monkeypatch, away_after=0)


def test_no_card_is_shown_until_every_seat_is_taken(served, host, guest):
    at = sit_down(host, "pei", ["me", "human", "human", "standard"])
    assert "Player 2" not in guest.get("/").text + guest.get(at).text
    mae, ann = Player(host, at), Player(guest, at)
    guest.post(f"{at}/sit", data={"seat": 1, "name": "Ann"})
    guest.post(f"{at}/sit", data={"seat": 2})
    assert "Waiting for 1 more player" in mae.look() and "held-" not in mae.html + ann.look()
    assert saved().seats.names[2] == "Ann" and moves(saved().game) == []
    host.post(f"{at}/give-away")
    assert saved().seats.played_by == ("human", "standard", "human", "standard")
    assert "Player 3" not in saved().seats.names
    assert to_move([mae, ann]).hand


def test_a_seat_belongs_to_the_browser_that_took_it(served):
    players = seat_everyone(served, "pei", 2)
    mover = to_move(players)
    other = next(it for it in players if it is not mover)
    onlooker = Player(served.client(), mover.at)
    assert "Waiting for" in onlooker.look() and onlooker.hand == []
    before = moves(saved().game)
    assert "ask the host to free a seat" in onlooker.html
    assert onlooker.tap("sit", seat=1, name="Thief").status_code == 409
    assert onlooker.tap("move", **mover.choice()).status_code == 403
    assert onlooker.tap("give-away", seat=1, to="human").status_code == 403
    assert onlooker.tap("put-away").status_code == 403
    other.look()
    assert "not your turn" in other.tap("move", **mover.choice()).text
    assert moves(saved().game) == before


def test_the_host_cannot_take_a_seat_from_someone_who_is_there(served, monkeypatch):
    set_seconds(monkeypatch, away_after=1000)
    host, guest = players = seat_everyone(served, "pei", 2)
    play(players, lambda it: it is guest and it.choice())
    assert "Guest 1 is still at the table" in host.tap("give-away", seat=1).text
    set_seconds(monkeypatch, patience=0)
    assert host.tap("give-away", seat=1).status_code == 204


def test_an_empty_seat_goes_to_a_bot(served, no_grace):
    host, guest = players = seat_everyone(served, own_game("match.hands = 1"), 2)
    play(players, lambda it: it is guest and it.choice())
    assert "Waiting for Guest 1, who is away" in host.look()
    host.tap("give-away", seat=1, to="computer")
    guest.look()
    assert guest.hand == [] and "goes to the computer" in guest.html
    assert play([host]).is_over
    assert saved().seats.names[1] == "Guest 1" and saved().seats.humans == [0]


def test_an_empty_seat_goes_to_a_new_phone_with_its_cards(served, no_grace):
    host, old = players = seat_everyone(served, "pei", 2)
    play(players, lambda it: it is old and it.choice())
    hand, new = old.hand, Player(served.client(), host.at)
    host.tap("give-away", seat=1, to="human")
    assert "cannot move to another seat" in host.tap("sit", seat=1).text
    assert "Take a seat" in new.look()
    new.tap("sit", seat=1)
    assert to_move([new]).hand == hand
    old.look()
    assert old.hand == []


def test_a_latecomer_takes_over_from_a_bot_and_nobody_is_then_called_you(served, guest):
    first = to_move([Player(guest, sit_down(guest))])
    assert "at least one person" in first.tap("give-away", seat=0).text
    first.tap("give-away", seat=2, to="human")
    late = Player(served.client(), first.at)
    late.look()
    assert "give your name" in late.tap("sit", seat=2, name="you").text
    assert "Two players are called" in late.tap("sit", seat=2, name="player 1").text
    late.tap("sit", seat=2, name="Zoë")
    assert saved().seats.names == ("Player 1", "Bea", "Zoë", "Dot")


def test_names_stay_text(served, host):
    game = own_game(f"name = '''{MARKUP}'''\nmatch.hands = 1")
    player = Player(host, sit_down(host, game, name=MARKUP))
    pages = [to_move([player]).html, host.get("/").text, host.get("/new").text]
    pages += [play([player]).html, host.get("/matches").text]
    for menu_page in ("", "/score", "/tricks", "/rules", "/printed-rules", "/seats", "/review"):
        pages.append(host.get(player.at + menu_page).text)
    for page in pages:
        assert "&lt;b x=" in page and "<b x=" not in page
    assert saved().seats.names[0] == MARKUP


def test_a_table_that_is_put_away_keeps_its_match(guest):
    player = to_move([Player(guest, sit_down(guest))])
    player.tap("put-away")
    assert guest.get(player.at).status_code == 404
    assert saved().seats.humans == [0]


def test_one_player_beginning_another_match_leaves_the_review_to_the_rest(served):
    host, guest = players = seat_everyone(served, own_game("match.hands = 1"), 2)
    review, score = f"{host.at}/review", f"{host.at}/score"
    assert review not in guest.client.get(score).text
    assert play(players).tap("next-match").status_code == 204
    assert review in guest.client.get(score).text
    assert guest.client.get(review).status_code == 200


def test_a_person_may_have_a_bots_name(served, host, guest):
    at = sit_down(host, "pei", ["me", "human", "standard", "standard"], name="Dot")
    assert guest.post(f"{at}/sit", data={"seat": 1, "name": "cal"}).status_code == 204
    assert saved().seats.names[:2] == ("Dot", "cal")
    bot = saved().seats.names[2]
    assert host.post(f"{at}/sit", data={"seat": 0, "name": bot}).status_code == 204
    assert saved().seats.names[0] == bot != saved().seats.names[2]
    assert f"The computer&#39;s {bot} is now called" in Player(guest, at).look()


@pytest.mark.parametrize("name", ["Zoë", "Gus"])
def test_beginning_now_does_not_rename_someone_who_is_absent(host, guest, name):
    at = sit_down(host, "pei", ["me", "human", "human", "standard"], name="Mae")
    guest.post(f"{at}/sit", data={"seat": 1, "name": name})
    host.post(f"{at}/give-away", data={"seat": 1, "to": "human"})
    host.post(f"{at}/give-away")
    assert saved().seats.names == ("Mae", name, "Cal", "Dot") and saved().seats.humans == [0]
