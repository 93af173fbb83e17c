import json

import pytest

from tests.support.paths import REAL_ACTORS, needs_real_actors
from warcouncil.sheets.actors import read_actor
from warcouncil.sheets.document import snake
from warcouncil.sheets.prose import damage_of
from warcouncil.sheets.vocabulary import trait_named

pytestmark = needs_real_actors

EXPECTED = REAL_ACTORS / "expected.json"
FILES = json.loads(EXPECTED.read_text(encoding="utf-8"))["files"] if EXPECTED.is_file() else {}
OTHER_PATHS = {
    "health.totalBoxes": "health",
    "pools.combat": "combat_pool",
    "hp.max": "health",
    "thac0.bba": "attack_bonus",
    "movement.base": "speed",
}


def read(name):
    return read_actor(json.loads((REAL_ACTORS / name).read_bytes()))


def trait_at(path):
    for ending, trait in OTHER_PATHS.items():
        if path.endswith(ending):
            return trait
    key = path.removesuffix(".value").removesuffix(".max").rpartition(".")[2]
    return None if path.startswith("items") or key in ("ac", "hp", "hd") else trait_named(snake(key))


@pytest.mark.parametrize("name", FILES)
def test_stored_values_come_through(name):
    expected, found = FILES[name], read(name)
    stored = {trait_at(path): str(value) for path, value in expected["values"].items()}
    wanted = {trait: int(value) for trait, value in stored.items() if trait and value.lstrip("-").isdigit()}
    assert len(wanted) >= 4
    assert (found.name, {trait: found.traits.get(trait) for trait in wanted}) == (expected["name"], wanted)
    if attack := expected.get("first_weapon_in_prose"):
        weapon = next(weapon for weapon in found.weapons if weapon.name == attack["name"])
        assert (weapon.speed, weapon.accuracy) == (attack["speed"], attack["accuracy_total"])
        assert (weapon.damage, weapon.damage_type) == damage_of(attack["damage_total"])


@pytest.mark.parametrize(
    ("name", "trait", "rating"),
    [
        ("guard", "armor_class", 16),
        ("knight", "armor_class", 18),
        ("guard-captain-2024", "armor_class", 18),
        ("randal-fighter", "health", 12),
    ],
)
def test_what_dnd5e_does_not_store_is_derived(name, trait, rating):
    assert read(f"dnd5e/{name}.json").traits[trait] == rating
