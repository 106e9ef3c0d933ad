"""One pad, and many phones."""

import html
import re

import pytest
from internals import FileStore
from pad_taps import Scorer
from serving import Served, check_screen

import fortyfives_rules as ff
from fortyfives_rules.pad.pad_file import latest_pad, pads_folder

NAMES = ("Murphys", "Kellys")


def link_to(scorer):
    page = scorer.client.get(f"{scorer.address}/share").text
    return html.unescape(re.search(r'value="(http.*?)"', page)[1])


def joined(served, owner):
    client = served.client()
    assert client.get(link_to(owner), follow_redirects=True).url.path == owner.address
    return Scorer(client, owner.address)


@pytest.fixture
def pair(served, guest):
    owner = Scorer.begin(guest, "", NAMES)
    return owner, joined(served, owner)


def come_back(served, *scorers):
    for scorer in scorers:
        cookies, scorer.client = scorer.client.cookies, served.client()
        scorer.client.cookies = cookies


def test_only_the_pads_link_lets_another_guest_in(served, pair):
    owner, friend = pair
    outsider, other_pad = served.client(), Scorer.begin(owner.client)
    wrong = link_to(other_pad).rpartition("&")[2]
    for path in ("", "?pass=", f"?{wrong}", "/next", "/share"):
        assert outsider.get(owner.address + path).status_code == 404
    assert owner.address in friend.client.get("/pad").text
    assert other_pad.address not in friend.client.get("/pad").text
    for what in ("rename", "delete"):
        assert friend.client.post(f"{owner.address}/{what}").status_code == 403


def test_one_phones_open_correction_is_its_own_and_outlasts_the_others_hand(pair):
    ann, bea = pair
    ann.tap(0, 20, 25).tap("more", "correct", 1, 0)
    assert bea.reload().question == "Who won the bid?" and "Correcting" not in bea.words
    assert bea.tap(1, 20, 20).scores == [35, 25]
    assert ann.tap(20, 15).scores == [-10, 35]
    assert "Another phone has corrected a hand" in bea.reload().words


def test_a_hand_that_two_are_entering_counts_once_and_the_slower_is_told(pair):
    ann, bea = pair
    ann.tap(0, 20), bea.tap(0, 20)
    ann.tap(25)
    assert bea.tap(25).scores == [25, 5]
    assert "written down: Murphys bid 20, took 25. What you had begun" in bea.words


@pytest.mark.parametrize(("answer", "scores"), [("same", [25, 5]), ("another", [50, 10])])
@pytest.mark.parametrize("taps", [(0, 20, 25), (0, 20, "recount", 4, 0)], ids=["points", "tricks"])
def test_a_hand_like_the_one_that_another_has_just_written_is_asked_about(
    pair, taps, answer, scores
):
    ann, bea = pair
    ann.tap(0, 20, 25)
    assert bea.reload().tap(*taps).topic == "twice" and bea.scores == [25, 5]
    assert bea.tap(answer).scores == scores and bea.topic == "bidder"


def test_one_scorer_may_have_two_hands_alike(pair):
    assert pair[0].tap(0, 20, 25, 0, 20, 25).scores == [50, 10]


def test_a_tap_that_is_sent_again_counts_once_even_after_an_undo_and_a_restart():
    with Served() as served:
        ann = Scorer.begin(served.client(), "merrimack-traditional", NAMES)
        bea = joined(served, ann)
        ann.tap(0, 20).send(25)  # Its answer is lost.
        bea.reload().tap(1, 20)
    with Served(port=served.port) as served:
        come_back(served, ann, bea)
        again = ann.send(25, again="yes").text
        assert "written down, and counts once" in again and "Murphys 25; Kellys 5." in again
        assert bea.tap(15).scores == [40, -15]  # Her taps were kept.
        bea.tap("undo", "yes", "undo", "yes")
        assert "Murphys 0; Kellys 0." in ann.send(25, again="yes").text


def test_a_tap_that_the_server_died_before_saving_counts_when_it_is_sent_again(monkeypatch):
    with Served() as served, monkeypatch.context() as patch:
        ann = Scorer.begin(served.client(), "", NAMES).tap(0, 20)
        patch.setattr(FileStore, "save", lambda *_: 1 / 0)
        assert ann.send(25).status_code == 500
    with Served(port=served.port) as served:
        come_back(served, ann)
        assert "Murphys 25; Kellys 5." in ann.send(25, again="yes").text


def test_a_pad_is_renamed_and_keeps_its_hands_and_comments(pair, run):
    ann, bea = pair
    ann.tap(0, 20, 25)
    path = latest_pad()
    path.write_text(
        path.read_text("utf-8").replace('  "Murphys bid', '  # Luck\n  "Murphys bid'), "utf-8"
    )

    def rename(*names, title="Friday <at> the hall"):
        return ann.client.post(f"{ann.address}/rename", data={"title": title, "name": [*names]})

    assert "Two players are called" in rename("Ann", "ann").text
    assert "has 2 names" in rename("Ann").text
    assert "up to 60" in rename(*NAMES, title="x" * 61).text
    assert rename("Kellys", "O’Briens").status_code == 303
    assert "Kellys 25; O’Briens 5" in bea.reload().words
    assert "Friday &lt;at&gt; the hall" in bea.client.get("/pad").text
    assert run("score", "--resume", typing=["O'Briens bid 20, took 20"]).status == 0
    assert bea.reload().scores == [35, 25] and "Friday" in bea.page
    assert "# Luck" in path.read_text("utf-8")


def test_a_pad_that_is_deleted_is_gone_from_every_phone_and_kept_aside(pair):
    ann, bea = pair
    bea.tap(0, 20, 25, 0, 20)
    assert ann.client.post(f"{ann.address}/delete").status_code == 303
    assert bea.send(25).status_code == ann.client.get(ann.address).status_code == 404
    [kept] = pads_folder().rglob("*.toml")
    assert kept.parent.name == "deleted" and "took 25" in kept.read_text("utf-8")


def test_the_sheet_shows_partners_jinks_and_earlier_matches(served, guest):
    five = Scorer.begin(guest, "nova-scotia-five").tap(0, 20, 2, 30, 1, 20, "nobody", 30)
    assert "A 20 with C" in five.words and "B 20 alone" in five.words
    pool = Scorer.begin(guest, "spoil-five").tap(1, "made", 2, 4, 3, 3, 0, "no", "spoilt")
    assert re.findall(r"\w jinked(?:, and failed)?", pool.words) == [
        "B jinked",
        "C jinked, and failed",
        "D jinked, and failed",
    ]
    game = served.site.catalog.lend(ff.load("pei", {"series.first_to": 2, "match.target": 30}))
    series = Scorer.begin(guest, game).tap(1, 30, 30, "again", 0, 15, 15)
    assert re.search("Us 15 Match 1: won by Them .* Them 30 Share", series.words)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_second_phone_follows_and_a_lost_answer_is_owned_up_to(served, phone, guest):
    ann, bea = (phone(link_to(owner)) for owner in [Scorer.begin(guest, "", NAMES)] * 2)
    button(ann, "Murphys").click()
    button(ann, "20").click()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    button(ann, "25 made").wait_for()
    ann.route(ann.url, lose_the_answer)
    button(ann, "25 made").click()
    ann.get_by_text("may or may not have counted").wait_for()
    bea.locator("#score-0-25").wait_for()
    ann.unroute_all(behavior="wait")
    ann.get_by_text("written down, and counts once").wait_for()
    assert ann.locator(".scores b").all_inner_texts() == ["25", "5"]
    check_screen(ann), check_screen(bea)
    bea.get_by_role("link", name="Share this pad").click()
    check_screen(bea)


def test_slow_work_shows_that_it_is_working(served, phone, guest):
    page, held = phone(link_to(Scorer.begin(guest))), []
    page.route(page.url, lambda route: held.append(route))
    button(page, "Us").click()
    page.get_by_text("Working").wait_for()
    held[0].continue_()
    button(page, "20").wait_for()
    assert page.inner_text("#working") == ""
