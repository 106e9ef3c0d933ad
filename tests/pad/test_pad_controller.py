"""The pad's controller, driven with no file and no thread."""

import threading

import pytest
from internals import Picked, Typed
from pad_taps import Client

import fortyfives_rules as ff
from fortyfives_rules.pad.controller import OutOfDateError, ReadOnlyError


@pytest.fixture
def client():
    return Client(ff.load("merrimack-valley"), ["Murphys", "Kellys"])


def test_a_whole_match_typed_and_tapped(client, monkeypatch):
    def forbidden(*args, **options):
        raise AssertionError("the controller used a file or a thread")

    with monkeypatch.context() as patch:
        for name in ("builtins.open", "io.open", "os.open"):
            patch.setattr(name, forbidden)
        patch.setattr(threading.Thread, "start", forbidden)
        assert client.type("Murphys bid 20, took 25").scores == [25, 5]
        assert client.tap(1, 20, 15).scores == [40, -15]
        assert client.type("Murphys bid 25, 4 tricks").question == "Who had the best trump?"
        assert client.type("Murphys").scores == [65, -10]
        assert client.tap("more", "correct", 2, 1, 20, 20).scores == [60, 30]
        assert client.type("undo").scores == [65, -10]
        assert client.type("correct 1 Murphys bid 20, took 30").scores == [70, -15]
        assert client.tap("undo", "yes").scores == [65, -10]
        assert client.tap(0, "30 for 60", 30).scores == [125, -10]
        assert client.question == "Murphys won the match"
    assert client.reopened() == client.sheet


def test_a_question_may_be_answered_either_way(client):
    assert client.type("Murphys bid 20, 3 tricks").tap(1).scores == [-20, 15]
    assert client.tap(1, 20).type("twenty-five").scores == [-15, 40]
    with pytest.raises(ff.FortyFivesError, match="pick one of the choices"):
        client.tap(0).type("Kellys bid 20, took 20")
    assert client.type("undo").question == "Who won the bid?" and client.scores == [-15, 40]


def test_a_job_changes_nothing_until_it_is_finished_and_a_stale_one_is_dropped(client):
    controller, picked = client.controller, Picked("25", client.tap(0, 20).prompt["version"])
    first, second = controller.send(picked), controller.send(picked)
    replies = first.run(), second.run()
    assert client.scores == [0, 0] and client.store.text == ""
    assert controller.finish(first, replies[0]) == "written"
    with pytest.raises(OutOfDateError):
        controller.finish(second, replies[1])
    with pytest.raises(OutOfDateError):
        controller.send(picked)
    assert client.scores == [25, 5]


def test_an_edit_to_the_stored_pad_is_taken_in_under_a_half_tapped_hand(client):
    client.type("Murphys bid 20, took 25").tap(1, 20, "recount")
    client.store.text = "# Friday\n" + client.store.text.replace("took 25", "took 30")
    assert client.tap(5).scores == [30, 30] and client.store.text.count("# Friday") == 1
    assert client.controller.take_notices() == [
        "The pad's file was edited, so it has been read again."
    ]


def test_a_read_only_pad_takes_no_answer_but_lets_the_line_be_dropped(client):
    client.type("Murphys bid 20, 3 tricks").store.is_read_only = True
    with pytest.raises(ReadOnlyError):
        client.type("Kellys")
    assert client.controller.run(Typed("undo")) == "dropped" and client.store.text == ""
