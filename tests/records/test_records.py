import random
from pathlib import Path

import pytest
from internals import Pack, cards_text
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.config.reading.text import MAX_RECORD_BYTES

SAMPLES = Path(__file__).parent.parent / "promises" / "format-1"
TURN_UP = (SAMPLES / "typed-turn-up.toml").read_text(encoding="utf-8")
AUCTION = (SAMPLES / "typed-auction.toml").read_text(encoding="utf-8")


def play_on(game, seed, moves=10**6):
    rng = random.Random(seed)
    while game.outcome is None and (moves := moves - 1) >= 0:
        game.apply(rng.choice(game.legal_actions()))
    return game


def views(game):
    return [game.view(seat) for seat in range(game.rules.players)]


@pytest.mark.parametrize("seed", range(60))
def test_a_match_saved_at_any_point_carries_on_as_if_never_stopped(tmp_path, seed):
    game = play_on(ff.Game(random_rules(seed), seed, max_deals=4), seed, moves=seed * 3)
    ff.save_match(game, tmp_path / "m.toml")
    loaded = ff.load_match(tmp_path / "m.toml")
    assert views(loaded) == views(game)
    assert play_on(loaded, 1).events == play_on(game, 1).events


def test_a_record_outlives_its_rules_file_and_the_shuffle(tmp_path, monkeypatch):
    rules = tmp_path / "ours.toml"
    rules.write_text('extends = "nova-scotia-auction"\ntable.players = 8\n')  # The stock runs out.
    game = play_on(ff.Game(ff.load(rules), 5, max_deals=6), 5)
    assert any(isinstance(event, ff.events.Reshuffled) for event in game.events)
    ff.save_match(game, tmp_path / "m.toml")
    rules.unlink()
    monkeypatch.setattr(Pack, "shuffled", lambda self, cards, occasion: list(cards))
    monkeypatch.setattr(Pack, "first_dealer", lambda self, players: 0)
    assert ff.load_match(tmp_path / "m.toml").events == game.events


def test_any_names_stay_text(tmp_path):
    names = ['A "b": c', "A", "2", "[x].y # \\ é"]
    game = play_on(ff.Game(ff.load(), 1, max_deals=2), 1)
    ff.save_match(game, tmp_path / "m.toml", names=names)
    assert ff.load_match(tmp_path / "m.toml").events == game.events


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_records_are_read_however_they_were_saved(tmp_path, encoding):
    path = tmp_path / "m.toml.txt"
    path.write_bytes(
        TURN_UP.replace("cards.Bea", 'cards."Bea"')
        .replace("Bea", "Béa")
        .replace("\n", "\r\n")
        .encode(encoding)
    )
    assert ff.load_match(path).scores == (20, 10)


FAULTS = [
    (TURN_UP, '"5S", "7S"', '"5S", "3D"', r'hand 1, move 7 \("3D"\).*must play a trump'),
    (TURN_UP, '"KH", "rob', '"KS", "rob', "move 1 .*do not hold the king of spades"),
    (TURN_UP, '"KH", "rob', '"Bea: KH", "rob', "move 1 .*turn belongs to Ann"),
    (TURN_UP, '"KH", "rob', '"Zed: KH", "rob', '"Zed" is not one of the players'),
    (TURN_UP, '"KH", "rob', '"KX", "rob', "move 1 .*not a card"),
    (TURN_UP, '"AS", "10C",', '"AS", "10C", "2D"', "move 22 .*already over"),
    (TURN_UP, '"10C",\n]', ']\n[[deals]]\ndealer = "Ann"', "hand 1: a move by Cal is missing"),
    (TURN_UP, "2C 4C", "2C", "hand 1: cards gives Ann 4 cards"),
    (TURN_UP, "2C 4C", "2C KC", "king of clubs is dealt twice"),
    (TURN_UP, "2C 4C", "2C Joker", "no joker"),
    (TURN_UP, 'turned = "7S"', "", "turned for trump is missing"),
    (TURN_UP, 'turned = "7S"', 'turned = "7S 8S"', "never were"),
    (TURN_UP, 'dealer = "Dot"', "", "does not say who dealt"),
    (TURN_UP, "moves =", "mooves =", 'did you mean "moves"'),
    (TURN_UP, '"nova-scotia"', '"nova-scota"', 'did you mean "nova-scotia"'),
    (TURN_UP, ', "Dot"]', "]", "seat 4 players, but 3"),
    (TURN_UP, ', "Dot"]', ', "ann"]', "two players are called"),
    (TURN_UP, 'turned = "7S"', "turned = 7S", r"(?s)need quotes.*m.toml:11"),
    (TURN_UP, '"10C",\n]', '"10', "never closed"),
    (TURN_UP, '"5S", "7S"', '"5S" "7S"', r"(?s)comma is missing.*m.toml:14"),
    (TURN_UP, 'turned = "7S"', 'turned = "7S"  # \x07', r"(?s)control character.*m.toml:11"),
    (TURN_UP, 'turned = "7S"', 'turned = "7S"\nturned = "8S"', r"(?s)given twice.*m.toml:12"),
    (TURN_UP, "cards.Bea", "cards.Béa", 'write cards."Béa"'),
    (AUCTION, "format = 1", "format = 2", "upgrade fortyfives"),
    (AUCTION, 'drawn.Ann = "9D"', "", "move 5 .*Ann needs 1 card in the draw"),
    (AUCTION, 'drawn.Ann = "9D"', 'drawn.Ann = "2H"', "Ann cannot draw 2H"),
    (AUCTION, "AH 7C 8C", "AH", "kiddie has 1 card, not 3"),
    (AUCTION, "bid 20", "bid 30 for 60", "move 1 .*only over"),
    (AUCTION, 'play KD",\n]', 'play KD",\n]\n[[deals]]', "the match ends here"),
]


@pytest.mark.parametrize(("text", "old", "new", "message"), FAULTS, ids=[f[3] for f in FAULTS])
def test_a_faulty_record_is_refused_with_its_cause(tmp_path, text, old, new, message):
    assert old in text
    (tmp_path / "m.toml").write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(ff.RecordError, match=message):
        ff.load_match(tmp_path / "m.toml")


def test_named_discards_may_be_typed_in_any_order(tmp_path):
    ann, bea = '"Ann: discard 2C 3C 7C 8C"', '"Bea: discard 9S 8S 4D 6D"'
    assert f"{ann}, {bea}" in AUCTION
    (tmp_path / "m.toml").write_text(AUCTION.replace(f"{ann}, {bea}", f"{bea}, {ann}"))
    assert ff.load_match(tmp_path / "m.toml").scores == (25, 5)


def test_the_size_limit(tmp_path):
    (tmp_path / "m.toml").write_text(TURN_UP + "#" * MAX_RECORD_BYTES)
    with pytest.raises(ff.RecordError, match="limit is 8 MiB"):
        ff.load_match(tmp_path / "m.toml")


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    ff.save_match(ff.Game(ff.load(), 2), tmp_path / "m.toml")
    before = (tmp_path / "m.toml").read_text()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ff.RecordError, match="no space left"):
        ff.save_match(ff.Game(ff.load(), 1), tmp_path / "m.toml")
    assert [path.read_text() for path in tmp_path.iterdir()] == [before]


def test_a_typed_record_need_not_note_who_did_not_rob():
    early = TURN_UP.replace(
        '"nova-scotia"', '{ extends = "nova-scotia", robbing.when = "before-lead" }'
    )
    assert ff.match_from_text(early.replace('"KH", "rob 8C"', '"rob 8C", "KH"')).scores == (20, 10)


def test_a_typed_record_gives_reserves_and_need_not_note_who_looked():
    text = """
    names = ["Ann", "Bea"]
    rules = { extends = "six-handed", table = { players = 2, teams = "none" }, deal.kiddie = 0 }
    [[deals]]
    dealer = "Bea"
    cards = { Ann = "5H JH KH 2C 3C", Bea = "2H 9S 8S 4D 6D" }
    reserve = { Ann = "AH QH 8C", Bea = "KD 3S 4S" }
    moves = ["Ann: 20", "pass", "hearts", "Ann: discard 2C 3C 8C"]
    """
    assert cards_text(ff.match_from_text(text).view(0).hand) == "5H JH KH AH QH"
    assert ff.match_from_text(text.replace(': 20"', ': 30 for 60"')).view(0).contract.blind
    with pytest.raises(ff.RecordError, match="reserve gives Bea 2 cards, not 3"):
        ff.match_from_text(text.replace("KD 3S 4S", "KD 3S"))


def test_a_match_that_is_loaded_and_saved_again_keeps_its_names(tmp_path):
    names, path = ("Ann", "Bea", "Cal", "Dot"), tmp_path / "match.toml"
    ff.save_match(ff.Game(ff.load(), 1), path, names=names)
    ff.save_match(ff.load_match(path), path)
    assert ff.load_match(path).names == names and not [*tmp_path.glob("*.bak")]


def test_what_a_table_saved_besides_the_game_is_kept_in_a_copy(run, tmp_path):
    run("play", "--save", path := tmp_path / "match.toml")
    saved = path.read_text(encoding="utf-8")
    for _ in range(2):
        ff.save_match(ff.load_match(path), path)
    assert [it.read_text(encoding="utf-8") for it in tmp_path.glob("*.bak")] == [saved]
