"""An Important Character's dice, Willpower, wounds and powers."""

from warcouncil.core import events
from warcouncil.core.context import Context
from warcouncil.core.effects import Cost
from warcouncil.core.errors import IllegalError
from warcouncil.core.events import Tone
from warcouncil.core.figures import Gauge, Term
from warcouncil.core.words import counted
from warcouncil.rulesets.chronicles import tally
from warcouncil.rulesets.chronicles.dice import WILLPOWER_DICE, pool
from warcouncil.rulesets.chronicles.sheet import Boon, Power
from warcouncil.rulesets.chronicles.state import Battle, Force, Host

WOUND_PENALTIES = {2: -1, 1: -2, 0: -3}
"""By the number of health boxes that are still empty."""
_MOST_BOXES = 20
_AGAIN = {Boon.NINE_AGAIN: 9, Boon.EIGHT_AGAIN: 8}


def roll(
    ctx: Context, who: Force, purpose: str, *terms: Term, willpower: bool, again: int = 10, tag: str = ""
) -> int:
    """Roll a character's pool, with their wounds, their Willpower and this turn's power."""
    rote = ctx.stat(who, "rote", 0) > 0
    again = ctx.stat(who, "again", again)
    if who.wounds:
        terms += (("wounds", wound_penalty(ctx, who), "Health"),)
    if willpower and willpower_left(ctx, who) > 0:
        spend(ctx, who, "willpower", 1)
        terms += (("Willpower", WILLPOWER_DICE, "Willpower"),)
    if power := who.power:
        if power.gives is Boon.DICE:
            terms += ((power.name, power.amount, "power"),)
        again = min(again, _AGAIN.get(power.gives, 10))
        rote = rote or power.gives is Boon.ROTE
    return ctx.roll(who, purpose, pool(again, rote), *terms, tag=tag, personal=who.profile.player)


def initiative(ctx: Context, who: Force) -> tuple[int, int]:
    """The total, and then the modifier, which breaks ties."""
    modifier = ctx.stat(who, "initiative_modifier", who.profile.initiative_modifier)
    return (who.initiative_die or 0) + modifier, modifier


def willpower_left(ctx: Context, who: Force) -> int:
    return ctx.stat(who, "willpower", who.profile.willpower) - who.spent


def spend(ctx: Context, who: Force, resource: str, amount: int) -> None:
    """Only Willpower is counted here. A player is told of anything else, for their own sheet."""
    if resource == "willpower":
        who.spent += amount
    _toll(ctx, who, resource, amount)


def affords(ctx: Context, who: Force, cost: Cost | None) -> bool:
    return cost is None or cost.resource != "willpower" or willpower_left(ctx, who) >= cost.amount


def require_willpower(ctx: Context, who: Force, amount: int) -> None:
    if amount > (left := max(0, willpower_left(ctx, who))):
        raise IllegalError(f"{who.name} has {left or 'no'} Willpower left.")


def _toll(ctx: Context, who: Force, resource: str, amount: int) -> None:
    if who.profile.player and who.sheet.character:
        ctx.toll(who, who.sheet.character, resource, amount)


def health(ctx: Context, who: Force) -> int:
    return max(1, ctx.stat(who, "health", who.profile.health))


def wound_penalty(ctx: Context, who: Force) -> int:
    return WOUND_PENALTIES.get(max(0, health(ctx, who) - who.wounds), 0) if who.wounds else 0


def wound(ctx: Context, state: Battle, who: Force, damage: int, by: Host) -> None:
    """Mark lethal damage. A character with no health left is defeated."""
    if not damage:
        return
    left = max(0, health(ctx, who) - who.wounds)
    who.wounds += min(damage, left)
    _toll(ctx, who, "lethal", min(damage, left))
    if damage >= left:
        defeat(ctx, state, who, by)
    elif ctx.recording:
        show(ctx, who)


def heal(ctx: Context, who: Force, levels: int) -> None:
    if (levels := min(levels, who.wounds)) > 0:
        who.wounds -= levels
        _toll(ctx, who, "lethal", -levels)
        if ctx.recording:
            ctx.emit(events.note(who, f"heals {counted(levels, 'wound')}.", tone=Tone.GOOD))
            show(ctx, who)


def defeat(ctx: Context, state: Battle, who: Force, by: Host) -> None:
    """Take a character out of the battle, which is a success for the side that did it."""
    if who.duelling:
        state.units[who.duelling].duelling = None
    who.lost, who.surrounded_by, who.duelling, who.order, who.power = 1, (), None, None, None
    if ctx.recording:
        ctx.emit(events.note(who, f"is defeated: +1 success for {by.name}.", tone=Tone.GRAVE))
        show(ctx, who)
    tally.gain(ctx, state, by, 1)
    for goal in state.objectives:
        if goal.defeat == who.id and goal.id not in state.achieved and goal.side in (None, by.id):
            tally.achieve(ctx, state, by, goal)


def can_use(ctx: Context, who: Force, power: Power) -> bool:
    return (power.uses is None or who.used.count(power.name) < power.uses) and affords(ctx, who, power.cost)


def use_power(ctx: Context, state: Battle, who: Force, power: Power) -> None:
    """Pay for the turn's power and do what it does at once. `roll` and armour read the rest."""
    who.power = power
    if power.uses:
        who.used += (power.name,)
    if power.cost:
        spend(ctx, who, power.cost.resource, power.cost.amount)
    if ctx.recording:
        ctx.emit(events.note(who, f"uses {power}."))
    if power.gives is Boon.HEALING:
        heal(ctx, who, power.amount)
    elif power.gives is Boon.ARMY_DICE:
        state.sides[who.side].power_dice += power.amount
    elif power.gives is Boon.SUCCESSES:
        tally.gain(ctx, state, state.sides[who.side], power.amount)


def health_track(ctx: Context, who: Force) -> Gauge:
    most = int(health(ctx, who))
    boxes = [
        str(WOUND_PENALTIES.get(left, "")) for left in reversed(range(most if most <= _MOST_BOXES else 0))
    ]
    return Gauge(label="Wounds", value=min(who.wounds, most), most=most, boxes=tuple(boxes), full_is_bad=True)


def show(ctx: Context, who: Force) -> None:
    ctx.emit(events.status(who, "defeated" if who.lost else "", health_track(ctx, who)))
