"""Wounds, and the losses that come with them (4.9)."""

from bisect import bisect

from warcouncil.core import events
from warcouncil.core.context import Context
from warcouncil.core.events import Tone
from warcouncil.rulesets.balthazaar import fronts, ground, track
from warcouncil.rulesets.balthazaar.state import (
    FIELD,
    Battle,
    Figurehead,
    Place,
    Shock,
    Side,
    Unit,
    Whereabouts,
)
from warcouncil.rulesets.balthazaar.tables import HEADS, Kind, Size

COMMANDER, SECOND, STANDARD = Figurehead
_SHOCK = {COMMANDER: 2, SECOND: 1, STANDARD: 1}
_TITLE = {COMMANDER: "commander", SECOND: "second officer", STANDARD: "standard"}
_STANDARD_FROM = HEADS[Size.TALON]
_ODDS = (1.5, 2, 4)


def refresh(ctx: Context, unit: Unit) -> None:
    """Work out Valor, the wound track and who leads, as effects and losses leave them."""
    profile = unit.profile
    unit.valor = int(ctx.stat(unit, "valor", profile.valor + (profile.conviction if unit.last_man else 0)))
    parts = [
        profile.levels,
        track.of_valor(unit.valor),
        track.dealt_out(int(ctx.stat(unit, "extra_levels", 0))),
    ]
    unit.leader = None
    for post, officer in ((SECOND, profile.second), (COMMANDER, profile.commander)):
        if officer and post not in unit.slain:
            parts.append(officer.levels)
        if officer and post not in unit.lost:
            unit.leader = officer
    unit.levels = track.summed(*parts)
    unit.penalty = track.penalty(unit.levels, unit.wounds)


def refit(state: Battle, ctx: Context, unit: Unit) -> None:
    """Refresh a unit between rounds. The next round looks again, in case an effect is lifted first."""
    refresh(ctx, unit)
    state.charmed = state.charmed or bool(state.ledger.effects)


def has(unit: Unit, post: Figurehead) -> bool:
    if post in unit.lost:
        return False
    if post is STANDARD:
        return unit.profile.size >= _STANDARD_FROM and not unit.profile.dead
    return (unit.profile.commander if post is COMMANDER else unit.profile.second) is not None


def wound(state: Battle, ctx: Context, unit: Unit, wounds: int) -> None:
    """Fill wound levels, and take the losses that each tier brings (4.9.5)."""
    if unit.where is not FIELD:
        return
    zeros, ones, twos, fours = unit.levels
    unit.wounds = total = min(unit.wounds + wounds, zeros + ones + twos + fours + 1)
    unit.penalty = track.penalty(unit.levels, total)
    unit.bled += wounds
    if wounds:
        state.progress += 1
        state.lull = state.bloodless = 0
    if total > zeros + ones + twos + fours:
        leave(state, ctx, unit, Whereabouts.DISSOLVED, "is dissolved.")
    elif total and total >= zeros + ones:
        lose(state, ctx, unit, COMMANDER)
        if total >= zeros + ones + twos:
            lose(state, ctx, unit, SECOND)
        if total > zeros + ones + twos:
            lose(state, ctx, unit, STANDARD)


def slay(state: Battle, ctx: Context, unit: Unit, post: Figurehead) -> None:
    """A loss by role-play. An officer's levels go too, those already filled first (4.9.5.1)."""
    if not has(unit, post) or unit.where is not FIELD:
        return
    officer = {COMMANDER: unit.profile.commander, SECOND: unit.profile.second}.get(post)
    if officer:
        left = unit.wounds
        for levels, theirs in zip(unit.levels, officer.levels, strict=True):
            unit.wounds -= min(max(left, 0), theirs)
            left -= levels
        unit.slain.append(post)
    lose(state, ctx, unit, post)
    wound(state, ctx, unit, 0)


def lose(state: Battle, ctx: Context, unit: Unit, post: Figurehead) -> None:
    if not has(unit, post):
        return
    unit.lost.append(post)
    refit(state, ctx, unit)
    unit.shocks.append(Shock(label=f"lost its {_TITLE[post]}", amount=_SHOCK[post]))
    for name in unit.foes:
        state.units[name].shocks.append(Shock(label=f"enemy {_TITLE[post]} fell", amount=-_SHOCK[post]))
    if ctx.recording:
        person = {COMMANDER: unit.sheet.commander, SECOND: unit.sheet.second}.get(post)
        text = f"loses its {_TITLE[post]}{f', {person.name}' if person else ''}."
        if person and person.player:
            text = f"loses touch with {person.name}, who is cut off and cannot lead it."
        ctx.emit(events.note(unit, text, tone=Tone.GRAVE, audience=state.audience(unit)))
    if unit.profile.dead and post is COMMANDER:
        leave(state, ctx, unit, Whereabouts.DISSOLVED, "collapses with nobody to drive it.")


def leave(state: Battle, ctx: Context, unit: Unit, to: Whereabouts, text: str) -> None:
    """Take a unit out of the battle for good."""
    fronts.release(state, unit)
    unit.where, unit.battering = to, None
    if state.joined:
        _count(state, unit, -1)
        _weigh(state)
    state.progress += 1
    if ctx.recording:
        ctx.emit(events.note(unit, text, tone=Tone.GRAVE, audience=state.audience(unit)))
    side = state.sides[unit.side]
    if side.staff.general_with == unit.id:
        lose_general(state, ctx, side)


def lose_general(state: Battle, ctx: Context, side: Side) -> None:
    """Every unit on the field feels it, once (1.2.3)."""
    if side.general_lost:
        return
    side.general_lost, side.command_dice, side.fear = True, 0, 0
    if state.joined:
        take_stock(state)
    if ctx.recording:
        text = f"loses the general{f', {side.general.name}' if side.general else ''}."
        if side.general and side.general.player:
            text = f"loses touch with {side.general.name}, who is cut off and cannot command."
        ctx.emit(events.note(side, text, tone=Tone.GRAVE))
    for unit in state.on_field():
        ours = unit.side == side.id
        label = "the general fell" if ours else "enemy general fell"
        unit.shocks.append(Shock(label=label, amount=3 if ours else -3))
        if ours and side.staff.fey_fragment and unit.sheet.kind is Kind.FEY:
            leave(state, ctx, unit, Whereabouts.FLED, "melts away with its lord gone.")


def breach(state: Battle, ctx: Context, place: Place, damage: int) -> None:
    """Damage a fortification. When it falls, so do its cover and its part in the plan (0.1.5)."""
    if not damage or not place.standing:
        return
    place.damage = min(place.damage + damage, place.levels)
    state.progress += 1
    state.lull = state.bloodless = 0
    if place.standing:
        return
    if place.holder:
        side = state.sides[place.holder]
        side.plan_dice = max(0, side.plan_dice - ground.GOING[place.area.kind].plan)
    for unit in state.on_field():
        ground.survey(state.places, unit)
    if ctx.recording:
        ctx.emit(events.note(None, f"{place.area.name}: the defences fall.", tone=Tone.GRAVE))


def take_stock(state: Battle) -> None:
    """Count each army afresh, as far as it can be seen."""
    for side in state.sides.values():
        side.heads = side.menace = 0
    for unit in state.on_field():
        _count(state, unit, 1)
    _weigh(state)


def _count(state: Battle, unit: Unit, sign: int) -> None:
    if not unit.hidden:
        side, profile = state.sides[unit.side], unit.profile
        side.heads += sign * profile.heads
        side.menace += sign * profile.heads * max(profile.fear, side.fear)


def _weigh(state: Battle) -> None:
    """Set each army against its enemies: the odds, and their quality (1.2)."""
    everyone = all_menace = 0
    for side in state.sides.values():
        everyone += side.heads
        all_menace += side.menace
    for side in state.sides.values():
        enemies = everyone - side.heads
        side.odds = bisect(_ODDS, enemies / (side.heads or 1))
        side.dread = int((all_menace - side.menace) / enemies + 0.5) if enemies else 0
