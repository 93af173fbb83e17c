"""Small battles, made from Characters that the module has read."""

SOLDIER = {"name": "Soldier", "traits": {"strength": 3, "dexterity": 2, "stamina": 3, "melee": 2, "valor": 3}}


def unit(name, troops=SOLDIER, *, sheet=None, **placement):
    return {"id": name, "sheet": {"name": name.title(), "troops": troops, **(sheet or {})}, **placement}


def field(red, blue, **red_side):
    """400 by 300 yards, which fills the stand-in's scene at 10 yards a square."""
    sides = [
        {"id": "red", "name": "Red", "units": red, **red_side},
        {"id": "blue", "name": "Blue", "units": blue},
    ]
    return {
        "ruleset": "balthazaar",
        "title": "Skirmish",
        "field": {"width": 400, "height": 300},
        "sides": sides,
    }


def effect(name, on, *, secret=False, **more):
    """The command that puts an effect on a unit of `field`."""
    changes = [{"stat": "melee_damage", "mode": "add", "amount": 1}]
    return {
        "type": "effect",
        "on": [on],
        "secret": secret,
        "effect": {"name": name, "changes": changes, **more},
    }
