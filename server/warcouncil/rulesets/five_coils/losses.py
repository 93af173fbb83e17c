"""What damage and fear do: Magnitude lost, routs, and people falling."""

from warcouncil.core import events
from warcouncil.core.context import Context
from warcouncil.core.events import Tone
from warcouncil.core.exalted import D10
from warcouncil.rulesets.five_coils import muster, stats
from warcouncil.rulesets.five_coils.sheet import leader_of
from warcouncil.rulesets.five_coils.state import Battle, Fate, Stragglers, Unit
from warcouncil.rulesets.five_coils.tables import BOOK, STATS, radius_of


def hurt_ranks(ctx: Context, state: Battle, unit: Unit, levels: int) -> int:
    """Fill the unit's track, refreshing it each time it costs a dot. Gives the dots lost."""
    track, lost = stats.health(ctx, unit), 0
    unit.wounds += levels
    while unit.wounds >= track and lost < unit.magnitude:
        unit.wounds = unit.wounds - track if state.options.damage_carries else 0
        lost += 1
    if lost:
        if ctx.recording and lost < unit.magnitude:
            ctx.emit(events.note(unit, f"falls to Magnitude {unit.magnitude - lost}.", tone=Tone.BAD))
        lose_magnitude(ctx, state, unit, lost, routed=False)
    return lost


def lose_magnitude(ctx: Context, state: Battle, unit: Unit, dots: int, *, routed: bool) -> None:
    for _ in range(min(dots, unit.magnitude)):
        state.sides[unit.side].stragglers.append(
            Stragglers(unit=unit.id, magnitude=unit.magnitude, routed=routed)
        )
        unit.magnitude -= 1
    if unit.magnitude:
        muster.dress(ctx, state, unit)
    else:
        _break_up(ctx, state, unit, "scatters" if routed else "is cut down")


def _break_up(ctx: Context, state: Battle, unit: Unit, how: str) -> None:
    """The troops are gone. A named leader and the special characters go on as solo units."""
    unit.wounds = unit.relays = unit.tiredness = 0
    unit.order = unit.manoeuvre = unit.behind = unit.enveloped_by = None
    unit.protect = unit.protected = unit.hesitating = False
    unit.radius, unit.hold_until = radius_of(0), unit.next_tick or 0
    for foe in state.units.values():
        if foe.quarry == unit.id:
            foe.quarry = None
    if unit.profile.named:
        ctx.emit(events.note(unit, f"{how}. {unit.profile.leader.name} is left alone.", tone=Tone.GRAVE))
        unit.name = unit.profile.leader.name
    else:
        ctx.emit(events.note(unit, f"{how}, and is no more.", tone=Tone.GRAVE))
        unit.fate = Fate.FALLEN
    for special in state.inside(unit):
        role = special.role
        muster.stand_apart(state, special)
        # The role is kept to mark someone who has lost their unit.
        special.role, special.hold_until = role, special.next_tick or 0
        ctx.emit(events.note(special, "is left alone."))


def leader_health(ctx: Context, unit: Unit) -> int:
    return unit.profile.leader.health if unit.magnitude else stats.health(ctx, unit)


def hurt_leader(ctx: Context, state: Battle, unit: Unit, levels: int) -> None:
    """Wound a solo unit, or the leader of a group."""
    unit.leader_wounds += levels
    if leader := leader_of(unit.sheet):
        ctx.toll(unit, leader, "lethal", levels)
    if unit.leader_wounds >= leader_health(ctx, unit):
        lose_leader(ctx, state, unit, "falls")


def lose_leader(ctx: Context, state: Battle, unit: Unit, how: str, fate: Fate = Fate.FALLEN) -> None:
    if unit.magnitude:
        text = f"hesitates: its leader, {unit.profile.leader.name}, {how}."
        ctx.emit(events.note(unit, text, tone=Tone.GRAVE))
        unit.hesitating = True
        muster.replace_leader(ctx, state, unit)
    else:
        ctx.emit(events.note(unit, f"{how}.", tone=Tone.GRAVE))
        unit.fate, unit.host = fate, None


def hurt_relay(ctx: Context, state: Battle, unit: Unit, levels: int) -> None:
    unit.relay_wounds += levels
    if unit.relays and unit.relay_wounds >= unit.ranks.ranker.health:
        unit.relays, unit.relay_wounds = unit.relays - 1, 0
        ctx.emit(events.note(unit, f"loses a relay, and has {unit.relays}.", tone=Tone.BAD))
        muster.keep_formation(ctx, state, unit)


def check_rout(ctx: Context, state: Battle, unit: Unit, cause: str, fright: int) -> None:
    """Each success short costs a dot of Magnitude, and the unit hesitates."""
    if not stats.has_morale(unit):
        return
    difficulty = ctx.total(
        unit,
        "rout_difficulty",
        ("base", 1, BOOK),
        (cause, fright, BOOK),
        ("formation", state.formations[unit.formation].rout, BOOK),
        at_least=0,
    )
    if not difficulty:
        ctx.emit(events.check(unit, "is too steady to rout.", difficulty, minor=True))
        return
    rolled = ctx.roll(
        unit,
        "rout",
        D10,
        ("Morale", stats.morale(ctx, unit), STATS),
        ("Drill", stats.drill(ctx, unit), BOOK),
        ("Magnitude", -unit.magnitude, BOOK),
        at_least=1,
    )
    short = min(unit.magnitude, difficulty - rolled)
    if short <= 0:
        if ctx.recording:
            ctx.emit(events.check(unit, f"holds after {cause}.", rolled, difficulty))
        return
    if ctx.recording:
        left = f": Magnitude {unit.magnitude - short}, hesitating" if short < unit.magnitude else ""
        ctx.emit(events.check(unit, f"routs after {cause}{left}.", rolled, difficulty, tone=Tone.BAD))
    unit.hesitating = True
    lose_magnitude(ctx, state, unit, short, routed=True)
