import base64
import json

import pytest

from tests.support.actors import actor
from tests.support.battles import ONE_OF_EACH
from tests.support.server import RpcError
from warcouncil import content, rulesets
from warcouncil.core.records import dump


def read(gm, name, text, **params):
    return gm.call("file.read", name=name, data=base64.b64encode(text.encode()).decode(), **params)


def test_a_pack_gives_the_actors_that_can_be_read_and_names_the_others(gm):
    broken = actor("exalted2e/general")
    broken["system"]["attributes"]["wits"]["value"] = 99
    found = read(gm, "pack.db", f"{json.dumps(actor('ose/fighter'))}\n{json.dumps(broken)}\n")
    assert [one["name"] for one in found["characters"]] == ["Hild"]
    assert found["problems"] == [
        "line 2 (General Ashen Reed): system.attributes.wits.value: must be from 0 to 30, not 99"
    ]


def test_a_file_with_nothing_readable_is_refused_by_name(gm):
    with pytest.raises(RpcError, match=r"malformed: notes\.json, line 1, column 2: not valid JSON"):
        read(gm, "notes.json", "{oops")


def test_a_corrected_mapping_is_remembered_for_its_system(gm):
    warden = actor("other/custom-system-builder") | {"_stats": {"systemId": "remembered"}}
    offer = read(gm, "warden.json", json.dumps(warden))["unmapped"]
    assert (offer["system"], offer["saved"]) == ("remembered", False)
    assert "system.props.Zahigkeit" in [one["path"] for one in offer["candidates"]]
    mapping = offer["mapping"] | {"stamina": "system.props.Zahigkeit"}
    gm.call("mapping.save", system="remembered", mapping=mapping)
    assert gm.call("actor.suggest", actor=warden)["mapping"] == mapping
    assert "unmapped" not in read(gm, "warden.json", json.dumps(warden))
    character = gm.call("actor.read", actor=warden)["character"]
    assert (character["traits"]["stamina"], character["warnings"]) == (3, [])


def test_characters_are_averaged(gm):
    both = [
        gm.call("actor.read", actor=actor(f"exalted2e/{one}"))["character"] for one in ("veterans", "levies")
    ]
    assert gm.call("actor.average", characters=both, name="Mixed")["character"]["traits"]["soak"] == 4


def test_a_player_is_told_how_to_put_a_toll_on_their_sheet(server, game):
    toll = {"unit": "u", "character": "c", "source": "a", "resource": "willpower", "amount": 2, "time": "now"}
    player = server.connect(game.one_token)
    known = player.call("actor.update", toll=toll, actor=actor("exalted2e/champion"))
    assert known == {"update": {"system": {"willpower": {"value": 3}}}}
    assert player.call("actor.update", toll=toll, actor=actor("other/worldbuilding")) == {}


@pytest.mark.parametrize("example", ONE_OF_EACH)
def test_exported_armies_and_templates_read_back(gm, example):
    data = content.scenario(example)
    _, scenario = rulesets.read_scenario(data)
    file = gm.call("army.export", ruleset=data["ruleset"], sides=data["sides"])
    units = [{"sheet": dump(unit.sheet), "side": side.name} for side in scenario.sides for unit in side.units]
    assert gm.call("file.read", name=file["name"], data=file["data"])["units"] == units
    file = gm.call("army.template", ruleset=data["ruleset"])
    found = gm.call("file.read", name=file["name"], data=file["data"], ruleset=data["ruleset"])
    assert found["units"] and not found["warnings"]
