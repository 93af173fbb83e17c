import json

import pytest

from tests.support.actors import actor, character
from warcouncil.sheets.files import read_file

NAMES = ["ose/bog-lurker", "ose/fighter"]
ACTORS = [actor(name) for name in NAMES]


def lines(*records):
    return "\r\n".join(map(json.dumps, records))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", [json.dumps(ACTORS, indent=1), lines(*ACTORS)], ids=["list", "lines"])
def test_lists_and_lines_open_in_any_encoding(text, encoding):
    assert read_file("pack", text.encode(encoding)).characters == [character(name) for name in NAMES]


def test_folders_deleted_records_and_earlier_versions_are_left_out():
    lurker, hild = ACTORS[0] | {"_id": "a"}, ACTORS[1] | {"_id": "b"}
    folder = {"_key": "!folders!f", "name": "Beasts", "type": "Actor"}
    found = read_file("pack.db", lines(folder, lurker, hild, hild, {"_id": "a", "$$deleted": True}).encode())
    assert ([one.name for one in found.characters], found.problems) == (["Hild"], [])


def test_a_broken_line_costs_only_itself():
    found = read_file("pack.db", (lines(*ACTORS) + '\n{"name": "Cut sh').encode())
    assert len(found.characters) == 2
    assert str(found.problems[0]).startswith("line 3: column 10: not valid JSON")
