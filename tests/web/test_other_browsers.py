"""The pages in Safari 15.4, and in a browser whose storage is off, full or wiped."""

import json
import re
from pathlib import Path

import pytest
from playing import MOVES, press_next
from serving import DESKTOP, SIDEWAYS, UPRIGHT, Served

from fortyfives_rules import web
from fortyfives_rules.web import limits

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)

STATIC = Path(web.__file__).parent / "static"
# Biome's useBaseline finds properties and selectors. These are the kinds that it cannot see.
AFTER_SAFARI_15 = {
    ".css": r"\d(cq\w+|r?lh|rex|rch|cap)\b|light-dark|color-mix|subgrid|&|@media[^{]*[<>]",
    ".js": r"\.(requestSubmit|checkVisibility|showPicker|showPopover|toSorted|toReversed|groupBy"
    r"|toSpliced|withResolvers|fromAsync|canParse|timeout|union|intersection)\b|\(\?<[=!]",
}
STORAGE_OFF = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); } })"""
STORAGE_FULL = 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceeded") }'
A_DRAFT = {"draft": "{}", "earlier": [], "form": None}


def test_nothing_is_needed_that_safari_15_lacks():
    for suffix, too_new in AFTER_SAFARI_15.items():
        for file in STATIC.glob(f"*{suffix}"):
            assert not re.findall(too_new, file.read_text(encoding="utf-8")), file.name


def as_in_safari_15(route):
    """It has no alternative text for `content`, so it drops those declarations."""
    text = (STATIC / route.request.url.rpartition("/")[2]).read_text(encoding="utf-8")
    route.fulfill(body=re.sub(r'content(?=: "[^"]*" /)', "unknown", text), content_type="text/css")


def test_discards_are_marked_and_the_pace_is_set_in_safari_15(served, phone):
    page = phone(served.link(host=True))
    page.route("**/*.css", as_in_safari_15)
    page.add_init_script("delete HTMLFormElement.prototype.requestSubmit")
    page.get_by_role("button", name="Play now").click()
    expect(page.locator("#old-browser")).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Seats and pace").click()
    with page.expect_response("**/options") as sent:
        page.get_by_label("Pace", exact=False).last.select_option("fast")
    assert sent.value.ok and "pace=fast" in sent.value.request.post_data
    page.keyboard.press("Escape")
    while page.wait_for_selector(MOVES) and not page.locator("[value=discard]").count():
        press_next(page)
    page.locator(".card input").first.check()
    label = page.locator(".card").first.evaluate("it => getComputedStyle(it, '::after').content")
    assert label == '"throw"'


def test_cards_on_the_felt_follow_its_size(served, phone):
    page = phone(f"{served.link('/new', host=True)}&game=irish-45&players=2")
    page.get_by_role("button", name="Sit down").click()
    page.locator(".laid").first.wait_for()
    for width, height in (UPRIGHT, SIDEWAYS, DESKTOP):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("""() => {
          const fifth = Math.min(felt.clientWidth * 0.175, felt.clientHeight * 0.2);
          return Math.abs(document.querySelector(".laid")?.offsetWidth - fifth) < 1;
        }""")


def test_a_browser_that_is_too_old_says_so(served, phone):
    page = phone(served.link())
    without_has = (STATIC / "base.css").read_text(encoding="utf-8").replace(":has(", ":unknown(")
    page.route(
        "**/base.css", lambda route: route.fulfill(body=without_has, content_type="text/css")
    )
    page.reload()
    expect(page.get_by_text("too old")).to_be_visible()


@pytest.mark.parametrize("storage", [STORAGE_OFF, STORAGE_FULL], ids=["off", "full"])
def test_a_phone_with_no_storage_joins_a_table_and_is_dealt_in(served, host, phone, storage):
    at = host.post("/new", data={"seat": ["me", "human"], "players": 2}).headers["location"]
    page = phone(served.link())
    page.add_init_script(storage)
    page.goto(served.address + at)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Sit here").click()
    page.locator("#hand li").nth(4).wait_for()


def is_backup_of(text):
    return lambda it: it.url.endswith("/backup") and text in (it.request.post_data or "")


def rename(page, name):
    page.get_by_role("button", name="Rename").click()
    page.locator("#over input:not([type=hidden])").first.fill(name)
    with page.expect_response(is_backup_of(f'\\"name\\": \\"{name}')):
        page.get_by_role("button", name="Use this").click()


def test_a_draft_and_its_undo_outlast_a_browser_that_forgets(phone):
    with Served() as served:
        page, other = phone(served.link("/rules")), phone(served.link("/rules"))
        rename(page, "Zoë’s")
        rename(page, "Friday")
        page.get_by_role("button", name="Rename").click()
        with page.expect_response(is_backup_of("Half typ")):
            page.locator("#over input:not([type=hidden])").first.fill("Half typ")
        page.goto(served.address)
        page.evaluate("localStorage.clear()")
    with Served(port=served.port):
        page.goto(f"{served.address}/rules")
        expect(page.locator("#over input:not([type=hidden])").first).to_have_value("Half typ")
        page.keyboard.press("Escape")
        expect(page.locator("#game-name")).to_have_text("Friday")
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#game-name")).to_have_text("Zoë’s")
        other.evaluate("localStorage.clear()")
        other.reload()
        expect(other.locator("#game-name")).to_have_text("Our Rules")
    assert len([*served.site.folder.glob("drafts/*.json")]) == 1


@pytest.mark.parametrize("storage", [STORAGE_OFF, STORAGE_FULL], ids=["off", "full"])
def test_the_latest_draft_comes_back_when_the_browser_cannot_store_it(served, phone, storage):
    page = phone(served.link("/rules"))
    rename(page, "Early")
    page.add_init_script(storage)
    page.reload()
    rename(page, "Late")
    if storage == STORAGE_FULL:
        page.wait_for_function("() => !localStorage.length")
    page.reload()
    expect(page.locator("#game-name")).to_have_text("Late")


def test_a_copy_that_could_not_be_fetched_is_not_written_over(served, phone):
    page = phone(served.link("/rules"))
    rename(page, "Friday")
    page.goto(served.address)
    page.evaluate("localStorage.clear()")
    page.route("**/rules/backup", lambda route: route.abort(), times=1)
    page.goto(f"{served.address}/rules")
    expect(page.locator("#toast")).to_contain_text("not answering")
    page.reload()
    expect(page.locator("#game-name")).to_have_text("Friday")


def test_a_draft_that_the_host_cannot_keep_is_told_of(served, phone, monkeypatch):
    monkeypatch.setattr(limits, "DRAFTS", 0)
    page = phone(served.link("/rules"))
    rename(page, "Friday")
    expect(page.locator("#not-kept")).to_contain_text("download them before you leave")


def test_each_browser_gets_only_its_own_copy_and_none_is_pushed_out(served, host, monkeypatch):
    monkeypatch.setattr(limits, "DRAFTS", 1)
    ann, bea = served.client(), served.client()
    anns, hosts = A_DRAFT | {"draft": "Ann’s"}, A_DRAFT | {"draft": "the host’s"}
    sent = [(ann, A_DRAFT), (bea, A_DRAFT), (host, hosts), (ann, anns), (ann, {"draft": 1})]
    answers = [who.post("/rules/backup", content=json.dumps(it)).status_code for who, it in sent]
    assert answers == [204, 507, 204, 204, 422]
    assert [who.get("/rules/backup").json() for who in (ann, bea, host)] == [anns, None, hosts]
