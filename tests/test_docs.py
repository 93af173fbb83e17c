import os
import re
import subprocess
import sys

import pytest

from tests.support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_protocol_pages_client_fights_a_battle(server):
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    client = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    environment = os.environ | {"no_proxy": "*", "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", client, server.link], env=environment)
    assert b"The battle is over" in printed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert not [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme]
