"""Exact odds of one attack and the answer to it, or of a manoeuvre's roll."""

from dataclasses import replace

from warcouncil.core.dice import Odds
from warcouncil.core.exchange import Distribution, Enumerator, Question, of_numbers, of_words
from warcouncil.core.records import copy
from warcouncil.rulesets.five_coils import doctrine, ground, manoeuvres, rolls, stats, ticks
from warcouncil.rulesets.five_coils.attack import attack
from warcouncil.rulesets.five_coils.state import Act, Arms, Battle, Order, Unit

_BLOWS = (Act.ATTACK, Act.ENVELOP, Act.CAST)


def odds(state: Battle, question: Question, ctx: Enumerator) -> list[Distribution]:
    if (unit := state.units.get(question.who)) is None:
        return []
    if question.order is None:
        return _pair(state, ctx, unit, state.units[question.target or ""])
    kind = question.order.type
    if kind == "excellency":
        return _blows(state, ctx, unit, unit.order) if unit.order and unit.order.act in _BLOWS else []
    order = next((given for given in (unit.manoeuvre, unit.order) if given and given.act == kind), None)
    if order is None:
        return []
    if order.act in _BLOWS:
        return _blows(state, ctx, unit, order)
    if order.act is Act.AIM:
        manoeuvres.perform(ctx, state, unit, order)
        return _blows(state, ctx, unit, Order(act=Act.ATTACK, target=order.target))
    found = _manoeuvre(state, ctx, unit, order)
    if order.act is Act.CHARGE:
        found += _blows(state, ctx, unit, Order(act=Act.ATTACK, target=order.target, arms=Arms.CLOSE))
    return found


def _pair(state: Battle, ctx: Enumerator, unit: Unit, foe: Unit) -> list[Distribution]:
    order = Order(act=Act.ATTACK, target=foe.id, arms=Arms.CLOSE)
    shoots = stats.reach(ctx, unit) and not unit.engaged
    volley = _blows(copy(state), ctx, unit, replace(order, arms=Arms.MISSILE)) if shoots else []
    return _blows(state, ctx, unit, order) + [replace(one, id="volley") for one in volley]


def _blows(state: Battle, ctx: Enumerator, unit: Unit, order: Order) -> list[Distribution]:
    """A foe that is still too far off is met face to face, or shot at from the edge of short range."""
    unit, foe = state.units[unit.id], state.units[order.target or ""]
    ours, theirs = state.body_of(unit), state.body_of(foe)
    touching, reach = ground.touching(state, unit, foe), stats.reach(ctx, unit)
    if order.power:
        missile = order.power.range > 0
    else:
        missile = order.arms is Arms.MISSILE or (doctrine.stands_off(unit, order) and not touching)
    if not missile and not touching:
        theirs.facing, ours.facing = ground.bearing_to(theirs, ours), ground.bearing_to(ours, theirs)
    elif missile and ground.distance(state, unit, foe) > reach * (3 if state.options.long_shots else 1):
        ours.x, ours.y = theirs.x + theirs.radius + ours.radius + reach, theirs.y
    order = replace(order, arms=Arms.MISSILE if missile else Arms.CLOSE)
    manoeuvres.begin(ctx, state, unit, order)
    label = "Levels dealt by a volley" if missile and not order.power else "Levels dealt by the attack"
    found = [of_numbers("dealt", label, _levels(state, ctx, unit, order))]
    if not missile:
        answer = Order(act=Act.ATTACK, target=unit.id, arms=Arms.CLOSE)
        found.append(of_numbers("taken", "Levels taken if it strikes back", _levels(state, ctx, foe, answer)))
    return found


def _levels(state: Battle, ctx: Enumerator, unit: Unit, order: Order) -> Odds:
    foe = state.units[order.target or ""]
    total: Odds = {0: 1.0}
    for blow in ticks.blows(ctx, state, unit, order):
        total = ctx.added(total, ctx.chances(lambda: attack(ctx, state, unit, foe, blow) or 0))  # noqa: B023
        rolls.use_boost(ctx, unit, "attack")
        unit.aim, unit.aim_at = 0, None
    return total


def _manoeuvre(state: Battle, ctx: Enumerator, unit: Unit, order: Order) -> list[Distribution]:
    """Whether the troops obey, for those manoeuvres that take a roll and leave the unit in one piece."""
    if not unit.magnitude:
        return []

    def obeys() -> int:
        if order.act is Act.FORMATION:
            manoeuvres.perform(ctx, state, unit, order)
            return int(unit.formation is order.formation)
        return int(rolls.obeys(ctx, unit, "", ""))

    if order.act not in (Act.FORMATION, Act.CHARGE, Act.SPLIT):
        return []
    return [of_words("order", "The order roll", ctx.chances(obeys, unit), ("Fails", "Succeeds").__getitem__)]
