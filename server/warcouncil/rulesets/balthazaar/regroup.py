"""The lull after each sequence: fatigue, Essence and ammunition (5)."""

from warcouncil.core import events
from warcouncil.core.context import Context
from warcouncil.core.events import Tone
from warcouncil.core.exalted import D10
from warcouncil.rulesets.balthazaar import essence, fronts, generalship
from warcouncil.rulesets.balthazaar.orders import Goal
from warcouncil.rulesets.balthazaar.scenario import Ground
from warcouncil.rulesets.balthazaar.soldier import Launch
from warcouncil.rulesets.balthazaar.state import Battle, Unit
from warcouncil.rulesets.balthazaar.tables import EXHAUSTED

_RECOVERY_DIFFICULTY = 2


def regroup(state: Battle, ctx: Context) -> None:
    if ctx.recording:
        ctx.emit(events.heading("Regroup"))
        ctx.emit(events.note(None, "The sequence ends, and there is a lull for new orders."))
    for unit in state.on_field():
        if not unit.profile.dead:
            _check_fatigue(state, ctx, unit)
        unit.fought = unit.worked = False
        generalship.lapse(unit)
        if unit.profile.essence_burn:
            essence.reclaim(state, ctx, unit)
        if unit.profile.missile:
            _resupply(state, ctx, unit)


def _check_fatigue(state: Battle, ctx: Context, unit: Unit) -> None:
    """Those who worked may tire (5.1). Those who kept out of melee and rested may recover (5.1.3)."""
    order = unit.intent.order
    stood_down = unit.fatigue >= EXHAUSTED or (order is not None and order.goal is Goal.REST)
    resting = not unit.fought and (stood_down or not unit.worked)
    if resting and not unit.fatigue:
        return
    successes = ctx.roll(
        unit,
        "fatigue_check",
        D10,
        ("base", ctx.stat(unit, "fatigue_dice", unit.profile.stamina), "5.1"),
        ("wounds", -unit.penalty, "5.1"),
        ("climate", -state.heat, "5.1"),
        at_least=1,
    )
    difficulty, before = _RECOVERY_DIFFICULTY if resting else 1, unit.fatigue
    if resting:
        unit.fatigue -= successes >= difficulty
    elif successes < difficulty:
        unit.fatigue = min(unit.fatigue + 1, EXHAUSTED)
    if unit.fatigue >= EXHAUSTED:
        fronts.release(state, unit)
    if ctx.recording:
        text, tone = "is no more tired." if not resting else "does not recover.", Tone.PLAIN
        if unit.fatigue > before:
            spent = unit.fatigue >= EXHAUSTED
            text, tone = (
                "is exhausted, and withdraws." if spent else f"tires: fatigue {unit.fatigue}.",
                Tone.BAD,
            )
        elif unit.fatigue < before:
            text, tone = f"recovers: fatigue {unit.fatigue}.", Tone.GOOD
        numbers, same = (successes, ("difficulty", difficulty, "5.1")), unit.fatigue == before
        ctx.emit(events.check(unit, text, *numbers, tone=tone, minor=same, audience=state.audience(unit)))


def full_load(unit: Unit) -> tuple[int, int]:
    """Half volleys to shoot, and to throw."""
    missile, thrown = unit.profile.missile, unit.profile.thrown
    shots = missile.ammunition if missile and missile.launch is not Launch.THROWN else 0
    return shots, thrown.ammunition if thrown else 0


def _resupply(state: Battle, ctx: Context, unit: Unit) -> None:
    for place in state.places:
        if place.area.kind is Ground.DEPOT and place.holder == unit.side and place.area.gap(unit) <= 1:
            if (unit.ammunition, unit.throws) != full_load(unit) and ctx.recording:
                ctx.emit(events.note(unit, f"rearms at {place.area.name}.", audience=state.audience(unit)))
            unit.ammunition, unit.throws = full_load(unit)
