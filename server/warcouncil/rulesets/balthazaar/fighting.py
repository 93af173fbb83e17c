"""The second half of a round: every blow, volley and deed falls at once (4.5)."""

from warcouncil.core import events
from warcouncil.core.context import Context
from warcouncil.core.crowd import Crowd
from warcouncil.core.words import counted
from warcouncil.rulesets.balthazaar import heroes, judgement, melee, missiles, wounds
from warcouncil.rulesets.balthazaar.orders import Goal
from warcouncil.rulesets.balthazaar.soldier import Missile
from warcouncil.rulesets.balthazaar.state import FIELD, Battle, Deed, Unit
from warcouncil.rulesets.balthazaar.surroundings import Surroundings
from warcouncil.rulesets.balthazaar.tables import EXHAUSTED

_REST, _SHOOT = Goal.REST, Goal.SHOOT


def fight(state: Battle, ctx: Context, near: Surroundings) -> bool:
    """True when anyone or anything was hurt."""
    units, progress, clash = near.units, state.progress, False
    harm: dict[str, int] = {}
    deeds: list[Deed] = []
    late: list[Unit] = []
    for unit in units:
        unit.clashed = bool(unit.foes)
        if unit.foes or unit.intent.surge:
            surge(state, ctx, unit)
    if ctx.recording:
        ctx.emit(events.heading("Attacks"))
    for unit in units:
        if unit.foes:
            unit.fought = clash = True
        if unit.surprised:
            late.append(unit)
        elif unit.foes or unit.ammunition or unit.throws or unit.burning or unit.battering is not None:
            _attack(state, ctx, unit, near, harm)
        if unit.intent.deeds:
            for deed in unit.intent.deeds:
                heroes.count_kills(state, ctx, unit, deed, harm)
            deeds += unit.intent.deeds
            unit.intent.deeds = []
    state.lull += 1
    state.bloodless += clash
    _apply(state, ctx, harm)
    if late:
        left = Surroundings(state)
        for unit in late:
            if unit.where is FIELD:
                _attack(state, ctx, unit, left, harm)
        _apply(state, ctx, harm)
    for deed in deeds:
        heroes.slay_officers(state, ctx, deed)
    for unit in units:
        unit.surging = unit.surprised = False
        if unit.burning:
            unit.burning = {}
    if ctx.recording and clash and state.progress == progress and state.crowded:
        ctx.emit(events.note(None, "The melee grinds on, and nobody gives ground."))
    return bool(deeds) or state.progress != progress


def surges_left(unit: Unit) -> int:
    return 0 if unit.profile.dead else max(unit.valor - unit.surges, 0)


def surge(state: Battle, ctx: Context, unit: Unit) -> None:
    """Left to themselves, officers surge in every melee against an unbroken foe while they can (4.5.2)."""
    intent, asked = unit.intent, unit.intent.surge
    intent.surge = False
    if unit.surges >= unit.valor or unit.profile.dead or unit.routed:
        return
    at_will = intent.order is None or intent.order.surge
    if asked or (at_will and not all(state.units[name].routed for name in unit.foes)):
        unit.surging = True
        unit.surges += 1
        if ctx.recording:
            text = f"surges, with {surges_left(unit)} left."
            ctx.emit(events.note(unit, text, minor=not asked, audience=state.audience(unit)))


def _attack(state: Battle, ctx: Context, unit: Unit, near: Surroundings, harm: dict[str, int]) -> None:
    if unit.routed or unit.hidden or unit.fatigue >= EXHAUSTED:
        return
    if unit.foes:
        melee.strike(state, ctx, unit, harm)
    elif unit.battering is not None:
        if state.places[unit.battering].standing:
            missiles.batter(state, ctx, unit, state.places[unit.battering])
        return
    elif unit.burning and "bolts" in unit.burning and near.enemies[unit.side].bodies:
        target, yards = near.enemies[unit.side].nearest(unit)
        if yards <= missiles.BOLT_RANGE:
            missiles.hurl_bolts(state, ctx, unit, target, harm)
    if unit.ammunition or unit.throws:
        missile = missiles.loaded(unit)
        if (
            missile
            and missiles.can_shoot(unit, missile)
            and (mark := _mark(state, ctx, unit, missile, near.enemies[unit.side]))
        ):
            missiles.shoot(state, ctx, unit, missile, mark, harm)


def _mark(state: Battle, ctx: Context, unit: Unit, missile: Missile, enemies: Crowd[Unit]) -> Unit | None:
    """Whom it was ordered to shoot, else the best in range. Nobody shoots with an enemy too close (4.7)."""
    order, aim = unit.intent.order, unit.intent.aim
    if not enemies.bodies or (order and order.goal is _REST):
        return None
    if not unit.foes and not missile.least <= enemies.nearest(unit)[1] <= missile.bands[-1]:
        return None
    unit.intent.aim = None
    chosen = state.units.get((order.target if order and order.goal is _SHOOT else None) or aim or "")
    if chosen and chosen.is_quarry_for(unit) and missiles.in_range(state, unit, missile, chosen):
        return chosen
    return judgement.mark(state, ctx, unit, missile, enemies)[0]


def _apply(state: Battle, ctx: Context, harm: dict[str, int]) -> None:
    if not harm:
        return
    if ctx.recording:
        ctx.emit(events.heading("Losses"))
    for name, taken in harm.items():
        if taken:
            unit = state.units[name]
            if ctx.recording:
                text = f"takes {counted(taken, 'wound')}."
                ctx.emit(events.note(unit, text, ("wounds taken", taken, "4.9"), minor=True))
            wounds.wound(state, ctx, unit, taken)
    harm.clear()
