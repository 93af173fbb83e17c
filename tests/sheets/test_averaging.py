from tests.support.actors import character
from warcouncil.sheets.averaging import average

VETERANS, LEVIES = character("exalted2e/veterans", source="a", player=True), character("exalted2e/levies")


def test_traits_are_means_and_gear_is_the_commonest():
    unit = average([VETERANS, LEVIES, LEVIES])
    assert (unit.traits["soak"], unit.traits["combat_pool"], unit.weapons) == (3, 5, LEVIES.weapons)
    assert (unit.name, unit.source, unit.player) == ("River Levies and company", None, False)


def test_a_trait_that_some_lack_is_not_dragged_down():
    unit = average([LEVIES, character("exalted2e/general")], "Bodyguard")
    assert (unit.name, unit.traits["war"]) == ("Bodyguard", 4)
    assert "only the sheets that have them" in unit.warnings[1]


def test_other_games_are_converted_first():
    raiders = character("exalted2e/raiders")
    assert average([raiders, raiders, character("dnd5e/paladin")]).traits["strength"] == 3
