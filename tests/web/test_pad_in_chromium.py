import pytest
from serving import SIDEWAYS, check_screen

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_hand_by_finger_and_one_by_keyboard(served, phone):
    page = phone(served.link("/pad"))
    page.fill("[name=name0]", "Murphys")
    page.fill("[name=name1]", "Kellys")
    page.get_by_label("Team 2 Deals first").check()
    check_screen(page)
    button(page, "Begin scoring").click()
    expect(page.locator("#deal")).to_have_text("Hand 1: Kellys to deal.")
    button(page, "Murphys").click()
    button(page, "20").click()
    expect(page.locator("#question")).to_have_text("How many points did Murphys take?")
    page.reload()
    button(page, "25 made").click()
    expect(page.locator("#spoken")).to_contain_text("made the 20. Scores: Murphys 25; Kellys 5.")

    for tabs, next_question in ((2, "How much"), (1, "How many"), (1, "Who won")):
        expect(page.locator("#question")).to_be_focused()
        for key in ["Tab"] * tabs + ["Enter"]:
            page.keyboard.press(key)
        expect(page.locator("#question")).to_contain_text(next_question)
    expect(page.locator(".scores b")).to_have_text(["55", "-10"])
    check_screen(page)


def test_the_names_follow_the_game_and_a_large_table_fits_sideways(served, phone):
    page = phone(served.link("/pad/new"), size=SIDEWAYS)
    page.fill("[name=name0]", "Margaret")
    page.select_option("[name=game]", "irish-110")
    expect(page.locator("#names .field")).to_have_count(4)
    page.select_option("[name=players]", "9")
    expect(page.locator("#names .field")).to_have_count(9)
    button(page, "Begin scoring").click()
    button(page, "Margaret").click()
    button(page, "20").click()
    expect(page.locator("#question")).to_have_text("How many points did Margaret take?")
    check_screen(page)
