"""Bridges between games whose numbers mean different things."""

import re
from dataclasses import replace

from warcouncil.core.character import Character, Scale

# An ordinary person's attribute, and how many points make one dot.
_ORDINARY = {Scale.DOTS: (2, 1), Scale.D20: (10, 3), Scale.ALTERNITY: (9, 2)}
_ATTRIBUTES = frozenset(
    {"strength", "dexterity", "stamina", "constitution", "intelligence", "wisdom", "charisma", "wits", "will"}
)


def in_scale(character: Character, scale: Scale) -> Character:
    """The character as a game on that scale would rate them, with a warning if that changes anything."""
    own = character.scale or Scale.DOTS
    if own is scale:
        return character
    (middle, step), (new_middle, new_step) = _ORDINARY[own], _ORDINARY[scale]
    traits = {
        name: max(1, min(30, new_middle + round((rating - middle) * new_step / step)))
        for name, rating in character.traits.items()
        if name in _ATTRIBUTES
    }
    warning = f"Attributes are estimated from the {own} scale."
    return replace(character, scale=scale, traits=traits, warnings=(*character.warnings, warning))


def average_roll(formula: str) -> float | None:
    """The mean of a formula such as 2d6+1; None when it is not a plain sum of dice and numbers."""
    text = formula.replace(" ", "").lower()
    if not re.fullmatch(r"[+-]?(\d*d)?\d+([+-](\d*d)?\d+)*", text) or len(text) > 60:
        return None
    return sum(
        int(f"{sign}1") * (int(count or 1) * (int(size) + 1) / 2 if die else int(size))
        for sign, count, die, size in re.findall(r"([+-]?)(?:(\d*)(d))?(\d+)", text)
    )
