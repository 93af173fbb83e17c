import pytest

from tests.rulesets.balthazaar.armies import council, person, unit


@pytest.mark.parametrize(
    ("name", "tag"),
    [("Reed", "General Reed"), ("General Reed", "General Reed"), ("Lord-General Reed", "Lord-General Reed")],
)
def test_a_general_is_titled_once(name, tag):
    fight = council([unit("ours")], [unit("theirs")], reds={"general": person(name)})
    assert tag in fight.view().sides[0].tags
