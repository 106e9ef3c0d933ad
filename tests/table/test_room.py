from concurrent.futures import ThreadPoolExecutor

import pytest

import fortyfives_rules as ff
from fortyfives_rules.cards import in_words
from fortyfives_rules.table.new_or_resumed import new_room, resumed_room
from fortyfives_rules.table.seating import named_seats
from fortyfives_rules.table.viewer import Viewer

TWO_PEOPLE = named_seats(["human", "standard", "human", "standard"], ["Mary", "Pat"])


@pytest.fixture
def room(tmp_path):
    room = new_room(ff.Game(ff.load("pei-rec-hall"), 1, dealer=3), TWO_PEOPLE, tmp_path / "m.toml")
    yield room
    room.close()


def step(room):
    if turn := room.bots_turn():
        room.move_bot(turn, turn.think())
    else:
        room.move(room.game.turn, ff.bot("standard").choose(room.game.view(room.game.turn)))


def test_viewers_go_at_their_own_pace_and_see_only_their_own_cards(room, capsys):
    quick, slow, onlooker = Viewer(room, 0), Viewer(room, 2), Viewer(room, None)
    heard = []
    while room.game.outcome is None:
        step(room)
        heard += iter(quick.next, None)
        assert set(quick.scene.hand) == set(room.game.view(0).hand)
        hidden = [in_words(card) for seat in (1, 2, 3) for card in room.game.view(seat).hand]
        told = " ".join(line for each in quick.happenings for line in each.told)
        assert not any(card in told for card in hidden)
    events = room.game.events
    assert [each.event for each in heard] == [event.seen_by(0) for event in events]
    assert [each.event for each in iter(slow.next, None)] == [event.seen_by(2) for event in events]
    assert [each.moods for each in iter(onlooker.next, None)] == [each.moods for each in heard]
    assert slow.scene.scores == room.game.scores and capsys.readouterr() == ("", "")


def test_a_move_out_of_turn_or_made_twice_is_refused(room):
    for seat in (1, 2):
        with pytest.raises(ff.IllegalMoveError, match="not your turn"):
            room.move(seat, "pass")
    seen = room.version
    room.move(0, "pass", version=seen)
    room.undo(0)
    with pytest.raises(ff.IllegalMoveError, match="moved on"):
        room.move(0, "pass", version=seen)


def test_a_bot_thinks_elsewhere_and_an_undo_voids_its_move(room):
    room.move(0, "pass")
    turn = room.bots_turn()
    with ThreadPoolExecutor() as elsewhere:
        thought = elsewhere.submit(turn.think)
        room.undo(0)
    room.move_bot(turn, thought.result())
    assert room.game.turn == 0 and room.bots_turn() is None


def test_every_viewer_follows_an_undo_and_hears_of_it_once(room):
    viewer = Viewer(room, 2)
    room.move(0, "bid 20")
    viewer.catch_up()
    assert viewer.scene.bid == "20"
    room.undo(0)
    assert len([*iter(viewer.next, None)]) == 2 and viewer.scene.bid is None
    assert (viewer.news(), viewer.news()) == (["Mary took back a move."], [])


def test_a_hint_is_for_the_seat_to_move(room):
    assert room.hint(0).action in room.game.legal_actions()
    with pytest.raises(ff.IllegalMoveError):
        room.hint(2)


def test_rooms_share_nothing_and_every_move_is_saved(room):
    other = new_room(ff.Game(ff.load("nova-scotia"), 2), TWO_PEOPLE)
    for _ in range(30):
        step(room)
        step(other)
    for each in (room, other):
        each.close()
        again = resumed_room(each.saving.file.path, lambda record: record.seats)
        assert (again.game.events, again.seats) == (each.game.events, TWO_PEOPLE)
        again.close()


@pytest.mark.parametrize(
    "change",
    [lambda path: path.write_text(f"{path.read_text()}# A note\n"), lambda path: path.chmod(0o444)],
)
def test_a_match_whose_file_is_edited_or_made_read_only_goes_on_in_a_copy(room, tmp_path, change):
    step(room)
    change(tmp_path / "m.toml")
    as_left = (tmp_path / "m.toml").read_text()
    step(room)
    step(room)
    copy = room.saving.file.path
    assert (tmp_path / "m.toml").read_text() == as_left
    assert ff.load_match(copy).events == room.game.events
    assert sum(str(copy) in news for news in room.news) == 1
