"""The built phone app, in Chromium. `make app` builds it."""

import gzip
import json
import os
import re
import runpy
import shutil
from pathlib import Path

import pytest
from hosting import SUB_FOLDER, Hosted
from playing import MOVES, press_next
from serving import check_screen

import fortyfives_rules as ff

expect = pytest.importorskip("playwright.sync_api").expect

PROJECT = Path(__file__).parents[2]
BUILD = runpy.run_path(str(PROJECT / "app/build.py"))
SHOWN = "iframe:not(.loading)"
IS_KEPT = "#offline:text-is('Ready to work with no network.')"
IN_MID_TRICK = "body:has(#felt li .laid) #hand .open"


@pytest.fixture
def hosted():
    if not (PROJECT / "dist/app/index.html").exists():
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("the phone app has not been built: run make app")
    with Hosted(PROJECT / "dist/app") as host:
        yield host
    assert {path for path in host.asked if not path.startswith(SUB_FOLDER)} <= {"/favicon.ico"}


def on(page, selector):
    return page.frame_locator(SHOWN).locator(selector)


def frame_with(page, selector):
    return on(page, selector).first.element_handle().owner_frame()


def tap(page, name):
    in_front = ":is(body:not(:has(dialog[open])), dialog[open])"
    on(page, f"{in_front} :is(a, button):visible").filter(has_text=name).first.click()


def go(page, address):
    page.evaluate("address => location.hash = address", address)


def deal(page):
    go(page, "/new")
    on(page, "[name=pace]").select_option("fast")
    tap(page, "Sit down")
    return frame_with(page, MOVES)


def cards(table):
    """Those in the hand, and all that is on the table."""
    table.wait_for_selector(MOVES)
    held = table.locator("#hand [id^=held-]").evaluate_all("all => all.map((it) => it.id)")
    return held, table.locator("#felt").text_content()


def play_until(table, selector):
    while table.wait_for_selector(MOVES) and not table.locator(selector).count():
        press_next(table)


def test_it_is_small_enough_and_says_nothing_of_where_it_was_built(hosted):
    assert BUILD["bytes_sent"](hosted.folder) <= 12_000_000
    for path in hosted.folder.rglob("*.*"):
        data = path.read_bytes()
        data = gzip.decompress(data) if path.suffix == ".data" else data
        assert str(PROJECT).encode() + b"/fortyfives_rules" not in data, path


def test_after_one_visit_a_hand_is_played_with_no_network_and_a_reload(hosted, phone):
    page = phone(hosted.address)
    on(page, IS_KEPT).wait_for()
    hosted.is_cut = True
    page.context.set_offline(True)
    page.goto(f"{hosted.address}index.html?from=a-message")
    page.click(".play-now")  # Before Python has started.
    tap(page, "Menu")
    tap(page, "Pace")
    on(page, "[name=pace]").select_option("fast")
    tap(page, "Close")
    table = frame_with(page, MOVES)
    play_until(table, IN_MID_TRICK)
    before = cards(table)
    page.reload()
    table = frame_with(page, MOVES)
    assert cards(table) == before
    tap(page, "Hint")
    expect(on(page, "#toast")).to_contain_text("Hint: play")
    play_until(table, ".result")
    page.go_back()
    tap(page, "Yes")
    on(page, "#not-kept:visible").wait_for()


def test_the_first_screen_needs_no_python_and_says_when_a_download_fails(hosted, phone):
    page = phone(f"{hosted.address}licences.txt")
    held = []
    page.context.route("**/libraries.data", lambda route: held.append(route))
    page.goto(hosted.address)
    expect(page.locator("#step")).to_have_text(re.compile(r"Loading, [1-9]\d%"), timeout=60_000)
    check_screen(page)
    held[0].abort()
    page.context.unroute("**/libraries.data")
    page.get_by_text("The app did not all arrive").wait_for()
    page.get_by_role("button", name="Try again").click()
    frame_with(page, ".play-now")


def test_a_rule_is_written_printed_sent_and_opened_on_another_phone(hosted, phone):
    page = phone(f"{hosted.address}#/rules")
    on(page, "#said").fill("the kitty is two cards")
    on(page, "#found button").first.click()
    tap(page, "Use this")
    on(page, "#changes").wait_for()
    tap(page, "Play or keep")
    with page.expect_download() as download:
        tap(page, "Download")
    ours = ff.load(overrides={"deal.kiddie": 2})
    assert ff.load(download.value.path()) == ours
    tap(page, "Print")
    frame_with(page, "#print")
    expect(on(page, "main")).to_contain_text("a kiddie of 2 cards")
    page.go_back()
    tap(page, "Play or keep")
    tap(page, "Send our rules")
    link = on(page, "#link").input_value()
    assert link.startswith(f"{hosted.address}#rules=1.") and ff.load(link) == ours
    other = phone(link)
    tap(other, "Keep it")
    on(other, "#kept").wait_for()
    tap(other, "Home")
    expect(frame_with(other, ".play-now").locator(".play-now")).to_contain_text("Our Rules")
    assert not [path for path in hosted.asked if "rules" in path]


def test_everything_goes_to_one_file_and_back(run, hosted, phone, tmp_path):
    page = phone(f"{hosted.address}#/pad")
    on(page, "[name=name0]").fill("Ó Néill")
    for name in ("Begin scoring", "Ó Néill", "20", "25 made"):
        tap(page, name)
    on(page, "#spoken:has-text('made the 20')").wait_for(state="attached")
    go(page, "/backup")
    check_screen(frame_with(page, "#held"))
    (tmp_path / "Ours.yaml").write_text("extends: pei # as at home\r\n", encoding="utf-16")
    on(page, "#upload").set_input_files(tmp_path / "Ours.yaml")
    on(page, "#held:has-text('1 game of your own')").wait_for()
    with page.expect_download() as download:
        tap(page, "Save them to one file")
    other = phone(f"{hosted.address}#/backup")
    on(other, "#upload").set_input_files(download.value.path())
    on(other, "#brought:has-text('1 game of your own, 0 matches and 1 score pad')").wait_for()
    other.reload()
    frame_with(other, "#held:has-text('1 game of your own, 0 matches and 1 score pad')")
    shutil.unpack_archive(download.value.path(), tmp_path, "zip")
    assert "Ó Néill 25" in run("score", "--resume", *tmp_path.glob("pads/*"), "--plain").words


STORE_AGAIN = """async ({ database, version, files, localStorage: items }) => {
  Object.assign(localStorage, items);
  const opening = indexedDB.open(database, version);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("files");
    for (const [path, { text, writtenAt }] of Object.entries(files))
      store.put({ bytes: new TextEncoder().encode(text), writtenAt }, path);
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}"""


def test_what_release_1_2_kept_on_a_phone_is_all_there(hosted, phone):
    kept = (PROJECT / "tests/promises/release-1.2/phone-storage.json").read_text(encoding="utf-8")
    page = phone(f"{hosted.address}licences.txt")
    page.evaluate(STORE_AGAIN, json.loads(kept))
    page.goto(f"{hosted.address}#/table/d03064fd95ee")
    assert cards(frame_with(page, MOVES))[0] == ["held-9C", "held-10C", "held-QS", "held-8H"]
    go(page, "/backup")
    frame_with(page, "#held:has-text('1 game of your own, 1 match and 1 score pad')")
    go(page, "/rules")
    expect(on(page, "#changes")).to_contain_text("Cards in the kiddie 2")


def test_the_latest_tab_takes_over_and_the_other_writes_no_more(hosted, phone):
    page = phone(f"{hosted.address}licences.txt")
    # As when the first tab is asleep, and hears nothing of the second.
    deaf = "BroadcastChannel = class { postMessage() {} };"
    page.context.route(
        "**/stored-files.js",
        lambda route: route.fulfill(
            body=deaf + route.fetch().text(), content_type="text/javascript"
        ),
    )
    page.goto(hosted.address)
    first = deal(page)
    second = page.context.new_page()
    second.goto(page.url)
    table = frame_with(second, MOVES)
    play_until(table, IN_MID_TRICK)
    latest = cards(table)
    first.locator(MOVES).first.press("Enter")
    page.get_by_role("button", name="Use it here").click()
    assert cards(frame_with(page, MOVES)) == latest


def test_a_phone_that_will_not_save_says_so_and_plays_on(hosted, phone):
    page = phone(hosted.address)
    table, session = deal(page), page.context.new_cdp_session(page)
    origin = hosted.address.removesuffix(SUB_FOLDER)
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    press_next(table)
    expect(page.locator("#not-saved")).to_contain_text("this phone is full")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    play_until(table, IN_MID_TRICK)
    expect(page.locator("#not-saved")).to_be_hidden()
    before = cards(table)
    page.reload()
    assert cards(frame_with(page, MOVES)) == before


def running(page):
    return page.get_attribute("script", "src").split("/")[0]


def publish_an_update(hosted, tmp_path):
    """Gives the new version's folder."""
    hosted.folder = shutil.copytree(hosted.folder, tmp_path / "app")
    [style] = hosted.folder.glob("*/shell.css")
    style.write_bytes(style.read_bytes() + b"/* Something new */")
    BUILD["name_the_version"](style.parent)
    return next(hosted.folder.glob("*/shell.css")).parent


def test_an_update_arrives_whole_and_waits_for_the_match(hosted, phone, tmp_path):
    page = phone(hosted.address)
    on(page, IS_KEPT).wait_for()
    before, table, old = cards(deal(page)), page.url, running(page)
    style = publish_an_update(hosted, tmp_path) / "shell.css"
    whole = style.read_bytes()
    style.write_bytes(whole[:50])
    hosted.asked.clear()
    with page.expect_response("**/shell.css"):
        go(page, "/")
    expect(frame_with(page, ".play-now").locator("#update")).to_be_hidden()
    style.write_bytes(whole)
    page.reload()
    on(page, "#update:visible").wait_for()
    assert not [path for path in hosted.asked if path.endswith((".data", ".wasm"))]
    hosted.is_cut = True
    page.reload()
    on(page, "#update:visible").wait_for()
    assert running(page) == old
    with page.expect_navigation():
        tap(page, "Use it now")
    assert running(page) == style.parent.name != old
    go(page, table.partition("#")[2])
    assert cards(frame_with(page, MOVES)) == before


def test_with_no_match_in_play_the_next_start_has_the_update(hosted, phone, tmp_path):
    page = phone(hosted.address)
    on(page, IS_KEPT).wait_for()
    new = publish_an_update(hosted, tmp_path)
    page.evaluate("dispatchEvent(new Event('online'))")
    on(page, "#update:visible").wait_for()
    hosted.is_cut = True
    page.reload()
    on(page, IS_KEPT).wait_for()
    assert running(page) == new.name and on(page, "#update").is_hidden()


def test_a_build_does_not_replace_a_folder_of_other_files(tmp_path):
    (tmp_path / "index.html").write_text("Our club", encoding="utf-8")
    with pytest.raises(SystemExit, match="not the app's"):
        BUILD["build"](PROJECT / "dist/wheels", tmp_path)
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "Our club"
