"""The table's words come from its language file, and its rules from the server."""

from playwright.sync_api import expect

from tests.table import labels
from warcouncil import rulesets


def test_the_language_file_has_every_label_and_no_other():
    assert sorted(labels.in_file()) == labels.in_code(), "run `python -m tests.table.labels`"


def test_a_label_is_shown_as_the_language_file_has_it(server, visit):
    page = visit(server.link)
    page.route("**/lang/en.json", lambda route: route.fulfill(json={"Begin a battle": "Livrer bataille"}))
    page.reload()
    expect(page.get_by_role("heading", name="Livrer bataille")).to_be_visible()


def test_the_table_names_no_rule_set():
    code = "".join(path.read_text(encoding="utf-8") for path in labels.TABLE.rglob("*.mjs"))
    assert [name for name in rulesets.every() if f'"{name}"' in code] == []
