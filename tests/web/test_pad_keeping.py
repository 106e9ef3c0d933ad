"""Nothing is lost, nothing is entered twice, and a pad is its owner's."""

import errno
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import pytest
from internals import FileStore, autosave
from pad_taps import Scorer
from serving import Served

from fortyfives_rules.pad import questions as questions
from fortyfives_rules.pad.pad_file import latest_pad
from fortyfives_rules.web.pad import registry as registry


def test_a_double_tap_or_a_stale_page_enters_nothing_twice(guest):
    scorer = Scorer.begin(guest).tap(0, 20)
    stale = Scorer(guest, scorer.address)
    with ThreadPoolExecutor(3) as fingers:
        answers = [*fingers.map(scorer.send, ["25"] * 3)]
    assert all("Scores: Us 25; Them 5." in each.text for each in answers)
    scorer.reload().tap(0, 20)
    assert stale.tap(25).scores == [25, 5] and "not counted" in stale.words


def test_a_pad_outlasts_the_server():
    with Served() as first:
        phone = first.client()
        scorer = Scorer.begin(phone, "", ["Murphys", "Kellys"]).tap(0, 20, 25)
    headers = {"origin": first.address}
    options = {"cookies": phone.cookies, "headers": headers, "trust_env": False, "verify": False}
    with Served(port=first.port), httpx.Client(base_url=first.address, **options) as scorer.client:
        assert scorer.tap(1, 20, 15).scores == [40, -15]
        assert "Murphys 40; Kellys -15" in scorer.client.get("/pad").text


def test_a_phone_and_a_terminal_take_turns(guest, run, home):
    scorer = Scorer.begin(guest).tap(0, 20, 25)
    ran = run("score", "--resume", "--json", typing=["Them bid 15, took 15"])
    assert ran.json["scores"] == [40, 20] == scorer.reload().scores
    file = autosave.SaveFile(latest_pad(), new=False)
    refused = scorer.send("0")
    file.close()
    assert "open in a terminal" in refused.text and str(home) not in refused.text
    assert scorer.tap(0, 15, 30).scores == [70, 20]


@pytest.mark.parametrize("taps_before", range(3))
def test_an_edit_to_the_file_is_kept_along_with_the_next_hand(guest, taps_before):
    scorer, path, taps = Scorer.begin(guest).tap(0, 20, 25), latest_pad(), [1, 15, 15]
    scorer.tap(*taps[:taps_before])
    path.write_text("# Friday\n" + path.read_text().replace("took 25", "took 30"))
    assert scorer.tap(*taps[taps_before:]).scores == [45, 15]
    assert "# Friday" in path.read_text() and "# 45, 15" in path.read_text()


def test_a_hand_added_to_the_file_is_not_tapped_in_again(guest):
    scorer, path = Scorer.begin(guest).tap(0, 20), latest_pad()
    path.write_text(path.read_text().replace("hands = [", 'hands = ["Us bid 20, took 25"'))
    assert scorer.tap(25).scores == [25, 5] and "not counted" in scorer.words


def test_an_edit_that_does_not_load_is_never_saved_over(host, guest, home):
    scorer, path = Scorer.begin(guest).tap(0, 20, 25, 1, 15), latest_pad()
    sound = path.read_text()
    path.write_text(broken := sound.replace("took", "tok"))
    for answer in (guest.get(scorer.address), scorer.send("15"), guest.get("/pad")):
        assert "cannot be read" in answer.text and str(home) not in answer.text
    assert "ntry 1 of hands" in host.get(scorer.address).text and path.read_text() == broken
    path.write_text(sound)
    assert scorer.tap(15).scores == [40, 20]


def test_a_read_only_pad_takes_no_tap(guest):
    scorer, path = Scorer.begin(guest).tap(0, 20, 25, 1, 15), latest_pad()
    path.chmod(0o444)
    assert "read-only" in scorer.send("15").text and scorer.reload().scores == [25, 5]
    path.chmod(0o644)
    assert scorer.tap(15).scores == [40, 20]


@pytest.mark.parametrize("names", [["Diamonds", "120 Club"], ["Pat, Jr.", "45"], ["Set", "☘"]])
def test_any_name_is_saved_and_read_again(guest, run, names):
    Scorer.begin(guest, "", names, dealer=1).tap(0, 20, 25, 1, 20, 15)
    kept = run("score", "--resume", "--json").json
    assert (kept["names"], kept["scores"]) == (names, [40, -15])


def test_a_failed_save_is_told_and_scoring_goes_on(guest, monkeypatch, run):
    def full(path, text):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    with monkeypatch.context() as patch:
        patch.setattr(FileStore, "save", full)
        scorer = Scorer.begin(guest).tap(0, 20, 25)
        assert scorer.scores == [25, 5] and "Not saved: no space left" in scorer.reload().words
        assert "still cannot be saved" in guest.post(f"{scorer.address}/save").text
    assert "Not saved" not in guest.post(f"{scorer.address}/save").text
    assert run("score", "--resume", "--json").json["scores"] == [25, 5]


def test_a_pad_is_for_its_own_browser_and_the_host(served, host, guest, run, home):
    scorer, other = Scorer.begin(guest, "", ["Murphys", "Kellys"]), served.client()
    run("score", "--names", "Ann,Bea", "--save", "mine.toml", typing=["Ann bid 20, took 25"])
    assert other.get("/pad").status_code == 303
    for path in (scorer.address, f"{scorer.address}/save"):
        assert other.post(path).status_code == 404
    assert other.get(scorer.address).status_code == 404
    assert "Ann 25; Bea 5" in host.get("/pad").text
    assert Scorer(host, scorer.address).tap(0, 20, 20).scores == [20, 10]
    assert "Ann 25; Bea 5" in host.get("/pad").text
    seen = guest.get("/pad").text + scorer.reload().page
    assert "Murphys 20" in seen and not any(it in seen for it in ("Ann", str(home), ".toml"))


def test_the_limits_on_pads(served, host, guest, monkeypatch):
    monkeypatch.setattr(registry, "PADS_A_DAY", 3)
    monkeypatch.setattr(registry, "PADS_A_DAY_FOR_A_GUEST", 1)
    begun = [each.post("/pad/new") for each in (guest, guest, host, host, served.client())]
    assert [answer.status_code for answer in begun] == [303, 429, 303, 303, 429]
    assert "3 pads have been begun here today" in begun[-1].text


def test_slow_reckoning_holds_up_no_other_pad(served, guest, monkeypatch):
    slow, other = Scorer.begin(guest).tap(0, 20), Scorer.begin(served.client())
    began, go_on, is_settled = Event(), Event(), questions.is_settled

    def once_let_go(*args):
        if not began.is_set():
            began.set()
            assert go_on.wait(60)
        return is_settled(*args)

    monkeypatch.setattr(questions, "is_settled", once_let_go)
    with ThreadPoolExecutor(1) as finger:
        tapped = finger.submit(slow.tap, 25)
        assert began.wait(60)
        assert other.tap(1, 15, 15).scores == [15, 15] and not tapped.done()
        assert Scorer(guest, slow.address).scores == [0, 0]
        go_on.set()
    assert tapped.result().scores == [25, 5]
