import re
import socket
from contextlib import ExitStack

import httpx
import pytest
from playing import seat_everyone
from serving import Served, check_screen

from fortyfives_rules.web import limits
from fortyfives_rules.web.server.addresses import Addresses


def stranger(served):
    return httpx.Client(base_url=served.address, trust_env=False, verify=False)


def test_only_someone_with_the_link_gets_in(served, guest):
    assert guest.get("/").status_code == 200
    with stranger(served) as outsider:
        for path in ("/", "/new", "/rules", "/pad", "/?key=", "/?key=guess", "/?key=%C3%A9"):
            assert outsider.get(path).status_code == 403
        assert "ask the host" in outsider.get("/").text


def test_a_stranger_is_told_on_a_page_that_anyone_can_read(served, phone):
    page = phone(served.address + "/")
    assert "This game is private" in page.inner_text("main")
    check_screen(page)


def test_the_key_leaves_the_address_bar_and_never_reaches_a_script(served):
    with stranger(served) as browser:
        answer = browser.get(f"/new?game=pei&key={served.site.keys.guest}")
    assert answer.headers["location"] == "/new?game=pei"
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert served.site.keys.guest not in answer.headers["set-cookie"]


@pytest.mark.parametrize("path", ["//elsewhere.example/", "/%2Felsewhere.example", "/%5Cx.example"])
def test_a_link_never_leads_off_the_site(served, path):
    with stranger(served) as browser:
        answer = browser.get(f"{served.address}{path}?key={served.site.keys.guest}")
    assert re.match(r"/\w", answer.headers["location"])


def test_a_guest_is_never_sent_the_hosts_key_nor_let_into_the_hosts_pages(served, guest):
    for path in ("/", "/invite", "/new"):
        assert served.site.keys.host not in guest.get(path).text
    assert guest.get("/matches").status_code == 403
    assert guest.post("/matches", data={"id": "0"}).status_code == 403
    assert guest.post("/invite").status_code == 403


def test_a_host_who_scans_the_code_is_still_the_host(served, host):
    host.get(served.link())
    assert host.get("/matches").status_code == 200


def test_a_cookie_that_was_not_issued_is_refused(served, guest):
    name, cookie = served.site.cookie, guest.cookies[served.site.cookie]
    with stranger(served) as forger:
        for forged in ("0" + cookie, cookie[:-1], cookie.partition(".")[0], ".."):
            assert forger.get("/", headers={"cookie": f"{name}={forged}"}).status_code == 403


def test_a_new_link_shuts_guests_out_until_they_open_it_and_they_keep_their_seats(served):
    host, guest = seat_everyone(served, "pei", people=2)
    hand, old = (guest.look(), guest.hand)[1], served.link()
    host.client.post("/invite")
    assert guest.client.get(guest.at).status_code == guest.client.get(old).status_code == 403
    guest.client.get(served.link())
    guest.look()
    assert guest.hand == hand != []


@pytest.mark.parametrize(
    "name", ["evil.example", "127.0.0.1.evil.example", "10.0.0.5", "a@[::1]", "["]
)
def test_another_name_for_the_server_is_refused(guest, name):
    assert guest.get("/", headers={"host": name}).status_code == 421


def test_on_a_network_it_answers_to_numbers_and_its_own_name_only():
    ours = Addresses(4545, lan=True).is_ours
    assert ours("192.168.1.20:4545") and ours("localhost:4545") and ours(socket.gethostname())
    assert not ours("evil.example:4545")


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null", None])
def test_another_sites_page_can_do_nothing(guest, origin):
    del guest.headers["origin"]
    assert guest.post("/new", headers={"origin": origin} if origin else {}).status_code == 403
    assert "Back to" not in guest.get("/").text


def test_every_answer_forbids_other_hosts(guest):
    for path in ("/", "/static/page.js", "/nothing", "/matches", "/?key=wrong"):
        policy = guest.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert not re.search(r"unsafe|\*|https?:", policy)


@pytest.mark.parametrize("path", ["/static/..%2Fkeys.py", "/static/", "/static/%00", "/table/x"])
def test_there_is_nothing_else_to_fetch(guest, path):
    assert guest.get(path).status_code == 404


def test_a_body_past_the_limit_is_refused_without_being_read(served, guest):
    heading = (
        f"POST /new HTTP/1.1\r\nHost: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\n"
        f"Cookie: {served.site.cookie}={guest.cookies[served.site.cookie]}\r\n"
        f"Content-Length: {limits.BODY_BYTES + 1}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", served.port)) as line:
        line.sendall(heading.encode())
        assert line.recv(12) == b"HTTP/1.1 413"
    assert guest.post("/new", content=iter([b"x" * limits.BODY_BYTES, b"x"])).status_code == 413


def test_one_browser_that_asks_too_often_is_refused_and_others_are_not(served, monkeypatch):
    eager, other = served.client(), served.client()
    monkeypatch.setattr(limits, "REQUESTS_IN_A_BURST", 5)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    assert [eager.get("/tables").status_code for _ in range(7)] == [200] * 5 + [429] * 2
    assert other.get("/tables").status_code == 200


def test_connections_past_the_limit_are_dropped_and_so_are_silent_ones(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    with Served() as served, ExitStack() as lines:
        address = ("127.0.0.1", served.port)
        *_, third = [lines.enter_context(socket.create_connection(address, 60)) for _ in range(3)]
        assert third.recv(1) == b""
    monkeypatch.setattr(limits, "SECONDS_TO_SEND", 0.05)
    with Served() as served, socket.create_connection(("127.0.0.1", served.port), 60) as silent:
        assert silent.recv(1) == b""


def test_tables_past_the_limit_are_refused(guest, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 2)
    answers = [guest.post("/new") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [303, 303, 503]
    assert "All 2 tables are in use" in answers[2].text


def test_the_first_page_is_light(served, phone):
    sizes = phone(served.link()).evaluate(
        "[...performance.getEntries()].map(entry => entry.decodedBodySize ?? 0)"
    )
    assert 0 < sum(sizes) < 150_000
