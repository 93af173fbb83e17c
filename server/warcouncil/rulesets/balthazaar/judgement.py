"""How officers size things up: whom to attack, whom to shoot, and in what formation to fight."""

from collections.abc import Sequence
from math import hypot

from warcouncil.core.context import Context
from warcouncil.rulesets.balthazaar import blows, fronts, ground, missiles
from warcouncil.rulesets.balthazaar.soldier import Launch, Missile
from warcouncil.rulesets.balthazaar.state import Battle, Unit
from warcouncil.rulesets.balthazaar.tables import (
    CHARGE,
    DEFENSIVE,
    DRILL,
    EXHAUSTED,
    MARCH,
    Arrows,
    Formation,
)

WORTH_A_VOLLEY = blows.HOPELESS + 1
"""A volley is loosed only if its usual damage, less soak, comes to at least this."""

_HARD_PRESSED = 1.5
"""Wounds a round from one of several foes at which a unit closes its shields."""

# What makes a target seem further off than it is, in yards.
_BEATEN = 5000
_FULL = 2000
_FIREWANDS = 400
_SHELTERED = 300
_FLEET = 80
_BUSY = 40
_ALREADY_CHOSEN = -30


def nearest(unit: Unit, enemies: Sequence[Unit]) -> tuple[Unit, float]:
    """The closest of some enemies, and the gap to it."""
    x, y, best, least = unit.x, unit.y, enemies[0], 1e9
    for enemy in enemies:
        yards = hypot(enemy.x - x, enemy.y - y) - enemy.radius
        if yards < least:
            best, least = enemy, yards
    return best, least - unit.radius


def quarry(state: Battle, unit: Unit, enemies: Sequence[Unit]) -> Unit:
    """The enemy to close with: one that is near, still fighting, and has a front to spare."""
    x, y, chosen, mounted = unit.x, unit.y, unit.intent.quarry, unit.profile.mounted
    best, least = enemies[0], 1e9
    for enemy in enemies:
        yards = hypot(enemy.x - x, enemy.y - y) - enemy.radius
        if enemy.id == chosen:
            yards += _ALREADY_CHOSEN
        if mounted:
            # Horse has the speed to pick on the lightly armed, and on those who are already busy.
            yards += 25 * enemy.profile.soak + (_FIREWANDS if enemy.profile.firewand_line else 0)
            yards += 0 if enemy.foes else 40 * enemy.profile.melee_damage
        if yards >= least:
            continue
        if enemy.routed or enemy.fatigue >= EXHAUSTED:
            yards += _BEATEN
        if enemy.foes:
            busy = 0 if mounted else _BUSY * len(enemy.foes)
            yards += busy if fronts.has_room(state, unit, enemy) else _FULL
        elif enemy.profile.mounted and not mounted:
            yards += _FLEET
        if enemy.ground is not None and not unit.sheet.ladders and ground.behind_walls(state, enemy):
            yards += _SHELTERED
        if yards < least:
            best, least = enemy, yards
    return best


def mark(
    state: Battle, ctx: Context, unit: Unit, missile: Missile, enemies: Sequence[Unit], *, from_here: bool
) -> tuple[Unit | None, float]:
    """The best enemy to shoot at, and the usual damage less soak at its present range.

    Unless `from_here`, enemies that would be worth a volley from closer are considered too.
    """
    best, best_score, best_margin = None, -1e9, 0.0
    x, y, reach, size = unit.x, unit.y, missile.bands[-1], unit.profile.size
    usual = ctx.stat(unit, "ranged_damage", missile.damage) // (2 if missile.launch is Launch.THROWN else 1)
    usual += 1 + (1 + min(unit.morale, 1) + min(unit.mood, 1) - unit.penalty) // 2
    special = missile.arrows is not Arrows.BROADHEAD
    for enemy in enemies:
        yards = hypot(enemy.x - x, enemy.y - y) - enemy.radius - unit.radius
        if yards < missile.least or (from_here and yards > reach):
            continue
        margin = (
            usual - ctx.stat(enemy, "soak", enemy.profile.soak) - enemy.cover - DRILL[enemy.formation].soak
        )
        if special:
            margin -= missiles.arrow_soak(missile, enemy)
        if enemy.profile.size > size:
            margin += missiles.smallness(unit, enemy)
        if margin < WORTH_A_VOLLEY:
            continue
        margin += missiles.band(missile, yards)
        score = margin - yards / 40 - (20 if enemy.routed else 0)
        if yards > reach:
            score -= (yards - reach) / 10
        if score <= best_score or (from_here and margin < WORTH_A_VOLLEY):
            continue
        if ground.sight(state, unit, enemy) >= (yards if from_here else missile.least):
            best, best_score, best_margin = enemy, score, margin
    return best, best_margin


def _worth(margin: float) -> float:
    """Roughly the wounds that damage this far over soak comes to, allowing for the attack roll."""
    if margin > 0:
        return max(margin, 0.5 + 0.75 * margin)
    return 0.5 + margin / 40 if margin > -4 else max(0.4 * (margin + 7) / 3, 0.0)


def _usual_wounds(unit: Unit, formation: Formation, foe: Unit, foe_formation: Formation) -> float:
    """A guess at one round's wounds, with initiative going either way."""
    profile, drill = unit.profile, DRILL[formation]
    margin = max(profile.melee_damage + drill.melee - unit.crowding, 1) + (1 + unit.morale + unit.mood) / 2
    if profile.reach and drill.deep_rank is not None and not unit.beset:
        margin += profile.melee_damage // 2 + drill.deep_rank
    margin -= foe.profile.soak + foe.cover + DRILL[foe_formation].soak - foe.crowding
    return (_worth(margin) + _worth(margin - 3)) / 2 * (profile.size // foe.profile.size or 1)


def stance(unit: Unit, foe: Unit) -> Formation:
    """The formation to fight a foe in: the unit's own habit, else whichever trades wounds best."""
    profile, habit = unit.profile, unit.sheet.formation
    if habit is not MARCH and habit in profile.formations:
        return habit
    if MARCH not in profile.formations or foe.profile.firewand_line or foe.routed:
        return CHARGE
    if profile.firewand_line and unit.ammunition:
        return DEFENSIVE
    theirs = foe.stance or (foe.sheet.formation if MARCH in foe.profile.formations else CHARGE)
    danger = _usual_wounds(foe, theirs, unit, MARCH)
    if unit.beset:
        return DEFENSIVE if danger > _HARD_PRESSED else MARCH
    gain = _usual_wounds(unit, CHARGE, foe, theirs) - _usual_wounds(unit, MARCH, foe, theirs)
    return CHARGE if gain > _usual_wounds(foe, theirs, unit, CHARGE) - danger else MARCH
