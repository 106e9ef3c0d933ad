from pathlib import Path

KEPT = Path(__file__).parents[1] / "promises/release-1.1/editor-storage.json"


def test_rules_left_in_the_editor_of_release_1_1_are_still_there(served, phone):
    page = phone(served.link())
    page.evaluate("kept => localStorage.setItem('fortyfives-rules', kept)", KEPT.read_text())
    page.get_by_role("link", name="Write your rules").click()
    page.get_by_text("Friday Night").first.wait_for()
    assert "2 cards" in page.locator("main").text_content()
