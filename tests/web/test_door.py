import httpx
from serving import check_screen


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
