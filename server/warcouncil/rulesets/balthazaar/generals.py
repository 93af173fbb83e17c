"""Those who run an army, and the advantages that both planning and command draw on (0.1, 2.0)."""

from warcouncil.core.character import Character
from warcouncil.core.figures import Term
from warcouncil.core.traits import Traits
from warcouncil.rulesets.balthazaar import ground
from warcouncil.rulesets.balthazaar.scenario import StrategyAbility
from warcouncil.rulesets.balthazaar.soldier import ORDINARY
from warcouncil.rulesets.balthazaar.state import Battle, Side, Whereabouts

_NUMBERS = (1.5, 2, 4)
"""Ratios that give a die each: half as many again, twice as many, four times (0.1.4)."""
_NAMELESS = Character(name="The general")
_STAND_INS = {
    "charisma": ("presence",),
    "perception": ("wisdom", "wits"),
    "performance": ("expression",),
    "lore": ("academics",),
}


def rating(character: Character, trait: str) -> int:
    return Traits(character).get(trait, *_STAND_INS.get(trait, ()), default=ORDINARY)


def pool(character: Character, rule: str, *traits: str) -> list[Term]:
    return [(f"{character.name}'s {trait.title()}", rating(character, trait), rule) for trait in traits]


def general(state: Battle, side: Side) -> Character:
    """The side's general, else the commander of its first unit that has one."""
    commanders = (unit.sheet.commander for unit in state.units.values() if unit.side == side.id)
    return side.general or next(filter(None, commanders), _NAMELESS)


def council(state: Battle, side: Side) -> list[Character]:
    """Everyone at the table, the general first unless lost."""
    return [*([] if side.general_lost else [general(state, side)]), *side.council]


def strategy(state: Battle, character: Character) -> str:
    """The ability that this character plans with."""
    ability = state.options.strategy_ability
    if ability is StrategyAbility.HIGHER:
        return "war" if character.traits.get("war", 0) > rating(character, "lore") else "lore"
    return ability.value


def best_pool(
    state: Battle, members: list[Character], attribute: str, rule: str
) -> tuple[list[Term], list[Character]]:
    """The council's best attribute and best ability, and the members who supply neither."""
    thinker = max(members, key=lambda one: (rating(one, attribute), rating(one, strategy(state, one))))
    scholar = max(members, key=lambda one: (rating(one, strategy(state, one)), one is thinker))
    terms = [*pool(thinker, rule, attribute), *pool(scholar, rule, strategy(state, scholar))]
    return terms, [one for one in members if one is not thinker and one is not scholar]


def heads(state: Battle, side: Side) -> tuple[int, int]:
    """The side's numbers on the field, and its enemies'."""
    ours = theirs = 0
    for unit in state.units.values():
        if unit.where is Whereabouts.FIELD:
            if unit.side == side.id:
                ours += unit.profile.heads
            else:
                theirs += unit.profile.heads
    return ours, theirs


def advantages(state: Battle, side: Side) -> list[Term]:
    """Numbers, ground and a stunt, which is used up (0.1.4 to 0.1.6)."""
    ours, theirs = heads(state, side)
    stunt, side.designs.stunt = side.designs.stunt, 0
    return [
        ("numbers", sum(ours >= ratio * theirs for ratio in _NUMBERS), "0.1.4"),
        *((one.area.name, ground.GOING[one.area.kind].plan, "0.1.5") for one in ground.held(state, side.id)),
        ("stunt", stunt, "0.1.6"),
    ]


def lead(scores: dict[str, int], side: str) -> int:
    """Net successes over the best of the other sides."""
    return max(0, int(scores[side]) - max(int(score) for other, score in scores.items() if other != side))


def warnings(state: Battle, side: Side) -> tuple[str, ...]:
    """What is assumed about a side's general."""
    leader = general(state, side)
    traits, ability = Traits(leader), strategy(state, leader)
    for name in ("intelligence", "wits", "charisma", "performance", ability):
        traits.get(name, *_STAND_INS.get(name, ()), default=ORDINARY)
    lines = list(traits.warnings)
    if side.general is None:
        lines = [f"There is no general, so {leader.name} plans and commands."]
    if ability == "lore" and leader.traits.get("war", 0) > rating(leader, "lore"):
        lines.append(f"{leader.name}: War is higher than Lore. The strategy ability option can use it.")
    return tuple(lines)
