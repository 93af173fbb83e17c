"""What the rules make of a sheet: a Unit's Brief Nightmare figures, or a character's dice pools."""

from typing import NamedTuple

from warcouncil.core.character import Character
from warcouncil.core.context import Context
from warcouncil.core.figures import Derived, Term, label_of, stats_of
from warcouncil.core.records import frozen
from warcouncil.core.seats import Who
from warcouncil.core.traits import Traits
from warcouncil.rulesets.chronicles.sheet import ChroniclesSheet, Kind, Training


class Nightmare(NamedTuple):
    best: int
    other: int
    worst: int
    willpower: int
    worth: int


NIGHTMARES = {
    Kind.MINION: Nightmare(best=5, other=2, worst=0, willpower=2, worth=1),
    Kind.HORDE: Nightmare(best=7, other=3, worst=1, willpower=3, worth=1),
    Kind.LONE_TERROR: Nightmare(best=10, other=5, worst=2, willpower=6, worth=2),
    Kind.PACK: Nightmare(best=10, other=5, worst=2, willpower=6, worth=1),
}
MOST_MODIFIER = 5
"""Caps teamwork, and weapons and armour that come from games with bigger numbers."""

STAND_INS = {
    "stamina": ("constitution",),
    "presence": ("charisma", "personality"),
    "wits": ("wisdom", "intelligence"),
    "composure": ("temperance", "will", "wisdom"),
    "resolve": ("conviction", "will", "wisdom"),
    "weaponry": ("melee",),
    "brawl": ("martial_arts",),
    "firearms": ("archery",),
    "persuasion": ("expression", "performance"),
    "medicine": ("first_aid",),
}
FIGHTING = {"weaponry": "strength", "brawl": "strength", "firearms": "dexterity"}
UNSKILLED = {"persuasion": -1, "intimidation": -1, "medicine": -3, **dict.fromkeys(FIGHTING, -1)}
MORTAL_KINDS = (None, "mortal", "human", "hunter", "extra", "minion", "horde", "lone_terror")
WEREWOLVES = ("werewolf", "uratha")


@frozen
class Profile:
    """A sheet's numbers, before any effect. Each is read through `ctx.stat` under its own name."""

    is_character: bool
    combat_pool: int
    combat_from: str
    weapon: int
    willpower: int
    worth: int = 0
    resolve: int = 0
    player: bool = False
    supernatural: bool = False
    maneuver_pool: int = 0
    speech_pool: int = 0
    persuasion: int = 0
    menace_pool: int = 0
    medicine_pool: int = 0
    presence: int = 0
    initiative_modifier: int = 0
    health: int = 0
    armor: int = 0
    healing: int = 0
    prophecy: int = 0
    warnings: tuple[str, ...] = ()


class _Dots:
    """A character's ratings as terms. Someone known only by name is taken for a seasoned leader."""

    def __init__(self, character: Character) -> None:
        self.traits = Traits(character)
        self._stock = not character.traits

    def attribute(self, name: str) -> Term:
        ordinary = self.traits.find("other_pool")
        if ordinary is not None and self.traits.find(name) is None:
            return name.title(), (ordinary + 1) // 2, "Brief Nightmare"
        dots = self.traits.get(name, *STAND_INS.get(name, ()), default=3 if self._stock else 2)
        return name.title(), dots, ""

    def skill(self, name: str) -> Term:
        ordinary = self.traits.find("other_pool")
        if ordinary is not None and self.traits.find(name) is None:
            return name.title(), ordinary // 2, "Brief Nightmare"
        default = 4 if self._stock and name in FIGHTING else 2 if self._stock or name in FIGHTING else 0
        dots = self.traits.get(name, *STAND_INS.get(name, ()), default=default)
        return (name.title(), dots, "") if dots else (f"no {name.title()}", UNSKILLED[name], "Unskilled")

    def finished(self, name: str) -> tuple[Term, ...]:
        value = self.traits.find(name)
        return () if value is None else ((label_of(name), value, ""),)

    def combat(self) -> tuple[Term, ...]:
        """The best way of fighting that the sheet offers."""
        if whole := self.finished("best_pool") or self.finished("combat_pool"):
            return whole
        character = self.traits.character
        pools: list[tuple[Term, ...]] = [
            ((weapon.name, weapon.accuracy, ""),)
            for weapon in character.weapons
            if weapon.totals and weapon.accuracy
        ]
        for skill, attribute in FIGHTING.items():
            names = (skill, *STAND_INS[skill])
            if any(name in character.traits for name in names):
                specialty = max((w.specialty or 0 for w in character.weapons if w.skill in names), default=0)
                extra = (("specialty", 1, ""),) if specialty else ()
                pools.append((self.attribute(attribute), self.skill(skill), *extra))
        return max(pools, key=_sum) if pools else (self.attribute("strength"), self.skill("weaponry"))


def _sum(terms: tuple[Term, ...]) -> int:
    return sum(term[1] for term in terms)


def _weapon(sheet: ChroniclesSheet, bearer: Character | None) -> Term:
    if sheet.weapon is not None:
        return "weapon", sheet.weapon, ""
    for weapon in bearer.weapons if bearer else ():
        if weapon.damage is not None and not weapon.totals:
            return weapon.name, max(0, min(MOST_MODIFIER, weapon.damage)), ""
    return "hand weapon", 1, ""


def _character(who: Who, sheet: ChroniclesSheet, ctx: Context) -> Profile:
    character = sheet.character or Character(name=sheet.name)
    dots = _Dots(character)
    attribute, skill, traits = dots.attribute, dots.skill, dots.traits
    combat, kind = dots.combat(), character.kind and character.kind.lower()
    size = ("Size", traits.find("size") or 5, "")
    health = ctx.total(who, "health", *dots.finished("health") or (size, attribute("stamina")), at_least=1)
    foresight = ("dots", sheet.prophecy, "Morale")
    if sheet.unrated_prophecy and (half := traits.get("tolerance", "essence", default=1) // 2) > foresight[1]:
        foresight = ("half of Supernatural Tolerance", half, "Morale")
    uncanny = bool(sheet.powers or traits.find("tolerance") or kind not in MORTAL_KINDS)
    healing = sheet.healing if sheet.healing is not None else int(health) if kind in WEREWOLVES else 0
    worn = max((armor.soak or 0 for armor in traits.character.armor), default=0)
    persuasion = skill("persuasion")
    return Profile(
        is_character=True,
        player=character.player,
        supernatural=uncanny if sheet.supernatural is None else sheet.supernatural,
        combat_pool=ctx.total(who, "combat_pool", *combat),
        combat_from=" + ".join(term[0] for term in combat),
        weapon=ctx.total(who, "weapon", _weapon(sheet, traits.character)),
        maneuver_pool=ctx.total(who, "maneuver_pool", attribute("wits"), attribute("composure")),
        speech_pool=ctx.total(who, "speech_pool", attribute("presence"), persuasion),
        persuasion=max(0, persuasion[1]),
        menace_pool=ctx.total(who, "menace_pool", attribute("presence"), skill("intimidation")),
        medicine_pool=ctx.total(who, "medicine_pool", attribute("wits"), skill("medicine")),
        presence=ctx.total(who, "presence", attribute("presence")),
        initiative_modifier=ctx.total(
            who,
            "initiative_modifier",
            *dots.finished("initiative") or (attribute("dexterity"), attribute("composure")),
        ),
        willpower=ctx.total(
            who, "willpower", *dots.finished("willpower") or (attribute("resolve"), attribute("composure"))
        ),
        health=health,
        armor=ctx.total(who, "armor", ("worn", min(MOST_MODIFIER, worn), "")),
        healing=ctx.total(who, "healing", ("between turns", healing, "")),
        prophecy=ctx.total(who, "prophecy", foresight),
        warnings=traits.warnings,
    )


def _units(who: Who, sheet: ChroniclesSheet, ctx: Context) -> Profile:
    standard, title = NIGHTMARES[sheet.nature], label_of(sheet.nature).title()
    pools = {Training.BEST: standard.best, Training.OTHER: standard.other, Training.WORST: standard.worst}
    combat: tuple[Term, ...] = ((f"{title}'s {sheet.fights_with} pool", pools[sheet.fights_with], "Unit"),)
    willpower, bearer = standard.willpower, sheet.troops
    warnings: list[str] = []
    if sheet.members:
        members = [_Dots(member) for member in sheet.members]
        first = max(members, key=lambda member: _sum(member.combat()))
        bearer = first.traits.character
        combat = (*first.combat(), ("packmates", min(MOST_MODIFIER, len(members) - 1), "Unit"))
        warnings += [line for member in members for line in member.traits.warnings]
        warnings += [
            f"{member.name}: a player character in a pack gets no action of their own."
            for member in sheet.members
            if member.player
        ]
    elif sheet.troops:
        dots = _Dots(sheet.troops)
        if "best_pool" in sheet.troops.traits:
            combat = dots.finished(f"{sheet.fights_with}_pool") or combat
            willpower = dots.traits.get("willpower", default=willpower)
        elif sheet.troops.traits:
            band = (
                0
                if sheet.nature is Kind.MINION
                else NIGHTMARES[Kind.HORDE].best - NIGHTMARES[Kind.MINION].best
            )
            combat = (*dots.combat(), ("weight of numbers", band, "Unit"))
        else:
            warnings.append(f"{sheet.troops.name}: no traits on the sheet, so a {title}'s figures are used.")
        warnings += dots.traits.warnings
    return Profile(
        is_character=False,
        worth=ctx.total(who, "worth", (title, sheet.worth or standard.worth, "Unit")),
        combat_pool=ctx.total(who, "combat_pool", *combat),
        combat_from=" + ".join(term[0] for term in combat if term[1]) or combat[0][0],
        weapon=ctx.total(who, "weapon", _weapon(sheet, bearer)),
        willpower=ctx.total(who, "willpower", ("for each scene", willpower, "Unit")),
        resolve=ctx.total(who, "resolve", ("twice Willpower for each scene", 2 * willpower, "Unit")),
        prophecy=ctx.total(who, "prophecy", ("dots", sheet.prophecy, "Morale")),
        warnings=tuple(warnings),
    )


def profile_of(who: Who, sheet: ChroniclesSheet, ctx: Context) -> Profile:
    """Only a profile made with a fresh `Context()` may be kept in the state."""
    return (_character if sheet.nature is Kind.CHARACTER else _units)(who, sheet, ctx)


_UNIT_STATS = ("worth", "combat_pool", "weapon", "resolve", "willpower")
_CHARACTER_STATS = (
    *("combat_pool", "weapon", "maneuver_pool", "presence", "speech_pool", "menace_pool", "medicine_pool"),
    *("initiative_modifier", "health", "armor", "healing", "willpower"),
)


def derived(who: Who, sheet: ChroniclesSheet, ctx: Context) -> Derived:
    profile = profile_of(who, sheet, ctx)
    stats = {
        name: getattr(profile, name) for name in (_CHARACTER_STATS if profile.is_character else _UNIT_STATS)
    }
    again = ctx.stat(who, "again", sheet.again)
    return Derived(
        stats=stats_of(**stats, prophecy=profile.prophecy or None, again=again if again < 10 else None),
        warnings=profile.warnings,
    )
