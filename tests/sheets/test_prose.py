import pytest

from warcouncil.sheets.prose import attacks_in


def read(text, *keys):
    return [tuple(weapon.get(key) for key in keys) for weapon in attacks_in(text)]


@pytest.mark.parametrize("damage", ["7L", "7L/2", "7L/9L", "7L*", "7L+Marsh Venom", "7L (piercing)", "7 L"])
def test_damage_is_its_first_number_and_type(damage):
    line = f"<p><b>Pike</b>: Speed 5, Accuracy 6, Damage {damage}, Defense 4, Rate 2</p>"
    assert read(line, "name", "damage", "damage_type", "defense") == [("Pike", 7, "lethal", 4)]


@pytest.mark.parametrize(
    ("parry", "pool"), [("Parry DV 3", 6), ("Defense 6(3)", 6), ("Parry DV --", None), ("Parry DV ", None)]
)
def test_a_parry_is_a_pool(parry, pool):
    assert read(f"Pike: Speed 5, Accuracy 6, Damage 7L, {parry}, Rate 2", "defense") == [(pool,)]


@pytest.mark.parametrize(
    "between",
    ["", ", Tags 2,R", " * It glows when wet.", " CHAPTER TWO: THE MARSH", " * Venom: Damage 2L, Penalty 3"],
)
def test_lines_that_run_together_are_told_apart(between):
    text = f"Pike: Speed 5, Accuracy 6, Damage 7L, Rate 2{between} Reed Bow: Speed 6, Ac- curacy 5, Damage 4L"
    assert read(text, "name", "skill", "accuracy", "damage") == [
        ("Pike", "melee", 6, 7),
        ("Reed Bow", "archery", 5, 4),
    ]


def test_other_prose_holds_no_attacks():
    assert read("<p>Motivation: Speed. Venom: Damage 10A/minute, Toxicity 5L</p>[object Object]") == []
