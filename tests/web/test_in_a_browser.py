import re

import pytest
from internals import expert_installed, in_words, moves
from playing import MOVES, Player, own_game, press_next, saved, sit_down
from serving import DESKTOP, SIDEWAYS, UPRIGHT, check_screen

from fortyfives_rules.engine.events import Played

IN_SIGHT = """() => [...document.querySelectorAll("#hand li, #choices *, #state, .plate")]
  .every((it) => it.getBoundingClientRect().bottom <= innerHeight + 1)"""


@pytest.fixture
def table(served, phone):
    def table(game="", players="", pace="fast", name="", **options):
        page = phone(f"{served.link('/new', host=True)}&game={game}&players={players}", **options)
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Pace").select_option(pace)
        page.get_by_role("button", name="Sit down").click()
        page.wait_for_selector(MOVES)
        return page

    return table


def until(page, selector):
    while page.wait_for_selector(MOVES) and not page.locator(selector).count():
        press_next(page)


def test_one_tap_leads_from_the_first_page_to_the_cards(served, phone):
    page = phone(served.link(), has_touch=True)
    check_screen(page)
    page.get_by_role("button", name="Play now").tap()
    page.locator("#hand li").nth(4).wait_for()
    shown = [it.get_attribute("id") for it in page.locator("#hand li").all()]
    assert {f"held-{card}" for card in saved().game.view(0).hand} == {*shown}


def test_a_whole_match_is_played_by_tab_and_enter_and_every_card_is_announced(table):
    page = table(own_game("match.hands = 2"))
    page.evaluate(
        """window.heard = [];
        new MutationObserver((changes) => {
          for (const change of changes) change.addedNodes.forEach(it => heard.push(it.textContent));
        }).observe(document.querySelector("[role=log]"), { childList: true })"""
    )
    wanted = f"document.activeElement.matches('{MOVES}')"
    while page.wait_for_selector(MOVES) and not page.get_by_text("Another match").count():
        while not page.evaluate(wanted):
            page.keyboard.press("Tab")
        pressed = page.evaluate_handle("document.activeElement")
        page.keyboard.press("Enter")
        page.wait_for_function("(it) => !it.isConnected", arg=pressed)
        assert page.evaluate("document.activeElement.id") == "question"
    heard, record = " ".join(page.evaluate("heard")), saved()
    for event in record.game.events:
        if type(event) is Played:
            assert f"{record.seats.names[event.seat]} played the {in_words(event.card)}" in heard
    assert re.search("are trump.*took the trick.*began on.*won the match", heard, re.S)


def test_three_phones_play_a_hand_and_one_reloads(served, phone):
    host = phone(f"{served.link('/new', host=True)}&game=irish-45&others=people")
    host.get_by_label("Players").select_option("3")
    host.locator("[name=seat]").nth(3).wait_for(state="detached")
    assert host.locator("[name=name]:invalid").count() == 1
    host.get_by_label("Your name").fill("Mae")
    host.get_by_label("Pace").select_option("fast")
    check_screen(host)
    host.get_by_role("button", name="Sit down").click()
    pages = [host]
    for name in ("Ann", "Zoë"):
        pages.append(page := phone(host.get_by_label("The link").input_value()))
        page.get_by_role("button", name="Sit here").first.click()
        assert page.locator("[name=name]:invalid:focus").count() == 1
        page.get_by_label("Your name").fill(name)
        if name == "Ann":
            check_screen(page), check_screen(host)
        page.get_by_role("button", name="Sit here").first.click()
        page.get_by_role("button", name="Sit here").first.wait_for(state="detached")
    while saved().game.hands_played < 1:
        page = pages[saved().game.turn]
        page.wait_for_selector(MOVES)
        press_next(page)
        if len(moves(saved().game)) == 4:
            page.reload()
    for page in pages:
        sheet = page.locator(".sums")
        assert sheet.locator(".side").first.inner_text() == "Mae"
        scores = sheet.locator(".now").all_inner_texts()
        assert [*map(int, scores)] == [*saved().game.scores]
    pages[1].get_by_role("button", name="Undo").click()
    host.get_by_text("Ann asks to take back").wait_for()
    check_screen(host)


def test_a_dimmed_card_gives_its_reason_and_a_double_tap_plays_one_card(table):
    page = table("pei")
    until(page, "#hand:has(.open) .dimmed")
    before = len(moves(saved().game))
    page.locator(".dimmed button").first.click()
    assert "You may not play it: " in page.inner_text("#toast")
    check_screen(page)
    page.locator(".open").first.dblclick(delay=150)
    page.wait_for_selector(MOVES)
    assert [seat for seat, _ in moves(saved().game)[before:]].count(0) == 1


def test_a_finished_trick_stays_on_the_table_with_its_winner(table):
    page = table("irish-45", 2)
    until(page, "#felt .won")  # This seat is to lead, and the trick that it took is still there.
    trick = saved().game.view(0).tricks[-1]
    shown = page.evaluate(
        "[...document.querySelectorAll('#felt li .laid, #felt .won')].map(it => it.id)"
    )
    assert {*shown} == {f"seat-{trick.winner}", *(f"laid-{card}" for card in trick.cards)}


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_cards_move_only_for_those_who_have_not_asked_for_less(table, motion, moves):
    card = table(reduced_motion=motion).locator("#hand li").first
    assert (card.evaluate("it => getComputedStyle(it).animationName") != "none") == moves


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, DESKTOP])
def test_each_stage_of_a_hand_fits_and_passes_axe(table, size):
    page = table(own_game("match.hands = 1"), size=size)
    for stage in ("#choices button", "[value=discard]", ".open"):
        until(page, stage)
        assert page.evaluate(IN_SIGHT)
        check_screen(page)
    until(page, ".final")
    check_screen(page)


def test_the_bidder_sees_all_eight_cards_and_a_long_name_whole(table):
    page = table(name="Margaret")
    page.locator("#choices [value='bid 30'], #choices [value=hold]").first.click()
    until(page, "[value=discard]")
    assert page.locator("#hand li").count() == 8
    for width, height in (UPRIGHT, SIDEWAYS):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(IN_SIGHT)
        assert page.locator("#seat-0 .who").evaluate("it => it.scrollWidth <= it.clientWidth")


@pytest.mark.parametrize(("game", "players"), [("irish-45", 10), ("nova-scotia-five", 5)])
def test_a_big_table_fits_a_phone(table, game, players):
    page = table(game, players)
    until(page, ".open")
    assert page.evaluate(IN_SIGHT)
    check_screen(page)


def test_everything_in_the_menu_opens_and_passes_axe(served, table):
    page = table(own_game("match.hands = 1"))
    until(page, ".open")
    page.get_by_role("button", name="Hint").click()
    page.locator(".hinted .open").wait_for()
    until(page, ".final")
    for title, text in {
        "Score sheet": "Scores, playing 1 hand",
        "Tricks so far": "Trick 5",
        "How the cards rank": "Trumps",
        "The rules": "Partners sit",
        "Seats and pace": "The computer",
        "Invite": "--lan",
    }.items():
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name=title).click()
        page.get_by_role("heading", name=title).wait_for()
        assert text in page.inner_text("#dialog")
        check_screen(page)
        page.keyboard.press("Escape")
    page.get_by_role("link", name="Review").click()
    page.get_by_text("Every hand, face up" if expert_installed() else "numba").wait_for()
    check_screen(page)
    for path in ("/matches", "/invite", "/"):
        page.goto(served.address + path)
        check_screen(page)


def test_marks_for_the_discard_outlast_whatever_the_others_do(served, phone, host):
    at = sit_down(host, "pei", ["me", "human", "standard", "standard"], name="Mae")
    page, mae = phone(served.link(at)), Player(host, at)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Sit here").click()
    while not page.locator("[value=discard]").count():
        if page.locator("#choices [value=pass]").count():
            press_next(page)
        mae.look(), mae.act()
    boxes, marks = page.locator("#hand input"), "boxes => boxes.map(it => it.checked)"
    boxes.first.click()
    boxes.last.click()
    marked = boxes.evaluate_all(marks)
    mae.look(), mae.tap("sit", seat=0, name="Maeve")
    page.locator("#seat-0 .who", has_text="Maeve").wait_for()
    assert boxes.evaluate_all(marks) == marked
    mae.look(), mae.tap("undo")
    page.get_by_role("button", name="Let the move stand").click()
    boxes.first.wait_for()
    assert boxes.evaluate_all(marks) == marked
    page.reload()
    assert boxes.evaluate_all(marks) == marked


def test_back_asks_before_leaving_the_table(served, table):
    page = table()
    address = page.url
    page.get_by_role("button", name="Menu").click()
    page.evaluate("history.back()")
    page.locator("#dialog").wait_for(state="hidden")
    for answer in ("No, go back", "No, go back", "Yes"):
        assert page.url == address
        page.evaluate("history.back()")
        page.get_by_role("button", name=answer, exact=True).click()
    page.wait_for_url(served.address + "/")


def test_a_decision_explains_itself_with_the_rules_a_tap_away(table):
    page = table(own_game("scoring.trick = 4\nscoring.best_trump_bonus = 10", "pei"))
    until(page, "[value=discard]")
    assert "Thrown cards go face down" in page.inner_text("#about")
    page.click("#about")
    page.get_by_role("heading", name="All the rules").wait_for()
    assert "Each trick scores 4" in page.inner_text("#dialog")
    check_screen(page)


def test_a_proxys_page_of_error_is_not_shown(table):
    page = table()
    page.route("**/table/**", lambda it: it.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    page.get_by_role("button", name="Hint").click()
    page.get_by_text("not answering").wait_for()
    page.evaluate("dispatchEvent(new Event('online'))")
    page.get_by_text("Not connected").wait_for()
    assert "Gateway" not in page.inner_text("body")


def test_a_question_asked_straight_after_another_gets_its_own_answer(served, phone):
    answers = phone(served.link()).evaluate("""async () => {
      const { isSure } = await import("/static/talk.js");
      const press = (value) => document.querySelector(`#sure [value=${value}]`).click();
      const first = isSure("One?");
      press("no");
      const second = isSure("Two?");
      await new Promise((resolve) => setTimeout(resolve, 200));
      press("yes");
      return Promise.all([first, second]);
    }""")
    assert answers == [False, True]


def test_the_menu_works_at_first_sight_however_slowly_the_scripts_come(served, phone):
    page = phone(served.link())

    def slowly(route):
        page.wait_for_timeout(1000)
        route.continue_()

    page.route("**/marks.js", slowly)
    page.get_by_role("button", name="Play now").click()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Score sheet").wait_for(timeout=10_000)
