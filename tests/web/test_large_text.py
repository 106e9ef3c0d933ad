"""A 360 by 640 phone, with its text at 150% and 200%."""

import pytest
from internals import expert_installed
from measuring import set_text_size, table_faults, text_faults, text_size
from playing import MOVES, own_game, press_next
from serving import SIDEWAYS, UPRIGHT, check_screen

NAME = "Marguerite"
EVERYTHING = """match.hands = 1
deal.kiddie_face_up = "from-the-deal"
auction.go_on = "top-card"
play.first_lead = "bidders-choice"
"""


def turn(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def sit_down(served, phone, game, players="", **options):
    page = phone(f"{served.link('/new', host=True)}&game={game}&players={players}", **options)
    page.get_by_label("Your name").fill(NAME)
    page.get_by_label("Pace").select_option("fast")
    page.get_by_label("Turn timer").select_option("120")
    assert text_faults(page) == []
    page.get_by_role("button", name="Sit down").click()
    page.wait_for_selector(MOVES)
    return page


@pytest.mark.parametrize(
    ("extends", "players", "text"),
    [
        ("merrimack-valley", 4, 2),
        ("merrimack-valley", 4, 1),
        ("nova-scotia-five", 5, 1.5),
        ("irish-41", 8, 2),
        ("irish-45", 10, 2),
    ],
)
def test_every_question_of_a_hand_fits_both_ways_up(served, phone, extends, players, text):
    rules = "" if extends.startswith("irish") else EVERYTHING
    page = sit_down(served, phone, own_game(rules, extends), players, text=text)
    while page.wait_for_selector(MOVES) and not page.locator(".result").count():
        for size in (SIDEWAYS, UPRIGHT):
            turn(page, size)
            assert table_faults(page, [NAME]) == [], page.inner_text("#question")
            assert text_size(page, "#question") >= min(18 * text, 21)
        if (bid := page.locator("#choices [value='bid 30']")).count():
            bid.press("Enter")
            bid.wait_for(state="detached")
        else:
            press_next(page)
    assert text_faults(page, [NAME]) == []
    check_screen(page)


def test_the_table_follows_a_change_of_text_size_and_a_page_that_is_zoomed(served, phone):
    page = sit_down(served, phone, "pei")
    set_text_size(page, 2)
    assert table_faults(page, [NAME]) == [] and text_size(page, "#question") >= 27
    check_screen(page)
    set_text_size(page, 1)
    for size in (
        (180, 320),
        (320, 180),
    ):  # At 200%, the screen has half as many of the page's pixels.
        turn(page, size)
        assert table_faults(page, [NAME]) == [] and text_size(page, "#question") >= 13.5


def test_no_page_slides_sideways_or_cuts_a_name_or_a_score(served, phone):
    page = sit_down(served, phone, own_game("match.hands = 1"), text=2)

    def check():
        assert text_faults(page, [NAME]) == [], page.url

    while page.wait_for_selector(MOVES) and not page.locator(".final").count():
        press_next(page)
    for title in ("Score sheet", "How the cards rank", "The rules", "Seats and pace", "Invite"):
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name=title).click()
        page.get_by_role("heading", name=title).wait_for()
        check()
        page.keyboard.press("Escape")
    table = page.url.removeprefix(served.address)
    page.get_by_role("link", name="Review").click()
    page.get_by_text("Every hand, face up" if expert_installed() else "numba").wait_for()
    check()
    for path in ("/", "/matches", "/invite", f"{table}/printed-rules", "/rules", "/pad/new"):
        page.goto(served.address + path)
        page.wait_for_selector("#rules" if path == "/rules" else "h1")
        check()
    page.fill("[name=name0]", NAME)
    for name in ("Begin scoring", NAME, "20", "15 set"):
        page.get_by_role("button", name=name, exact=True).click()
        page.wait_for_selector("#board")
        check()
    page.get_by_text("went set on the 20").first.wait_for()
    check(), check_screen(page)


def test_large_index_and_four_colour_cards_are_kept_for_the_device(served, phone):
    page = sit_down(served, phone, "pei")
    assert not page.locator("#hand .large").first.is_visible()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Cards and sound").click()
    page.get_by_label("large figure").check()
    page.get_by_label("Four colours").check()
    check_screen(page)
    page.reload()
    page.locator("#hand .large").first.wait_for()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="How the cards rank").click()
    page.wait_for_selector(".ranks")
    fills = "faces => faces.map(it => getComputedStyle(it).fill)"
    assert len({*page.locator(".ranks .face:not(.joker)").evaluate_all(fills)}) == 4
