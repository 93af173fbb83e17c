"""Exact odds of a character's action, a speech, a duel, or the armies' rolls."""

from collections.abc import Callable

from warcouncil.core.dice import Odds
from warcouncil.core.exchange import Distribution, Enumerator, Question, of_numbers, part
from warcouncil.rulesets.chronicles import combat, doctrine, plans, turn
from warcouncil.rulesets.chronicles.state import Action, Battle, Force, Host, Order

_DECLARED = ("fight", "maneuver", "duel", "aid", "power", "other_power")


def odds(state: Battle, question: Question, ctx: Enumerator) -> list[Distribution]:
    if (who := state.units.get(question.who)) is None:
        return []
    if question.order is None:
        return _pair(state, ctx, who, state.units[question.target or ""])
    if question.order.type == "speech":
        return _speech(state, ctx, who)
    if question.order.type in _DECLARED:
        return _action(state, ctx, who, who.order or doctrine.order_for(ctx, state, who))
    return []


def _pair(state: Battle, ctx: Enumerator, unit: Force, foe: Force) -> list[Distribution]:
    """Units meet other Units only in their armies' rolls."""
    if not (unit.profile.is_character or foe.profile.is_character):
        return [
            _army(state, ctx, state.sides[unit.side], "dealt"),
            _army(state, ctx, state.sides[foe.side], "taken"),
        ]
    who, other = (unit, foe) if unit.profile.is_character else (foe, unit)
    action = Action.DUEL if other.profile.is_character else Action.FIGHT
    willpower = doctrine.order_for(ctx, state, who).willpower
    other.beaten, who.surrounded_by = 0, ()
    order = Order(action=action, target=other.id, willpower=willpower)
    if who is unit:
        return _action(state, ctx, who, order)
    won, wounds = _fight(state, ctx, who, order)
    return [
        of_numbers("dealt", f"Wounds dealt to {who.name}", wounds),
        of_numbers("taken", f"Successes won by {who.name}", won),
    ]


def _army(state: Battle, ctx: Enumerator, side: Host, name: str) -> Distribution:
    rolled = ctx.chances(lambda: max(0, turn.army_roll(ctx, state, side)))
    return of_numbers(name, f"Successes on the army's roll for {side.name}", rolled)


def _speech(state: Battle, ctx: Enumerator, who: Force) -> list[Distribution]:
    side = state.sides[who.side]

    def bonus() -> int:
        plans.speak(ctx, state, side, [who])
        return side.speech or 0

    return [of_numbers("dice", "Dice added to the army's rolls", ctx.chances(bonus, side, who))]


def _action(state: Battle, ctx: Enumerator, who: Force, order: Order) -> list[Distribution]:
    side = state.sides[who.side]
    if order.action in (Action.FIGHT, Action.TERRIFY):
        won, wounds = _fight(state, ctx, who, order)
        return [of_numbers("dealt", "Successes won", won), of_numbers("taken", "Wounds taken", wounds)]
    if order.action is Action.DUEL:
        rival = state.units[who.duelling or order.target or ""]
        who.duelling, rival.duelling = rival.id, who.id
        hurt = _changes(state, ctx, who, order, lambda: (rival.wounds, who.wounds), rival)
        return [
            of_numbers("dealt", "Wounds dealt, if one roll settles the duel", part(hurt, lambda n: n[0])),
            of_numbers("taken", "Wounds taken", part(hurt, lambda n: max(0, n[1]))),
        ]
    # The ring's attack comes after the action, and does not bear on it.
    who.surrounded_by = ()
    gains = _changes(state, ctx, who, order, lambda: (side.maneuver_dice, side.tended))
    if order.action is Action.MANEUVER:
        return [of_numbers("dice", "Dice added to the army's roll", part(gains, lambda n: n[0]))]
    if order.action is Action.AID:
        return [of_numbers("saved", "Units whose wounded are saved", part(gains, lambda n: n[1]))]
    return []


def _fight(state: Battle, ctx: Enumerator, who: Force, order: Order) -> tuple[Odds, Odds]:
    side = state.sides[who.side]
    groups = combat.targets(state, who.side)
    foes = [*groups[:1], *(state.units[name] for name in (order.target, *who.surrounded_by[:1]) if name)]
    both = _changes(state, ctx, who, order, lambda: (side.successes, who.wounds), *foes)
    return part(both, lambda n: n[0]), part(both, lambda n: max(0, n[1]))


def _changes(
    state: Battle,
    ctx: Enumerator,
    who: Force,
    order: Order,
    read: Callable[[], tuple[int, int]],
    *foes: Force,
) -> dict[tuple[int, int], float]:
    """How the action, with any power, changes two numbers."""
    sought, before, achieved = 0, read(), dict(state.achieved)
    if order.action is Action.MANEUVER:
        sought = plans.share_units(ctx, state, state.sides[who.side], [(who, order)])[who.id]

    def play() -> tuple[int, int]:
        turn.act(ctx, state, who, order, sought)
        state.winner, state.achieved, after = None, dict(achieved), read()
        return after[0] - before[0], after[1] - before[1]

    return ctx.chances(play, who, *foes, *state.sides.values())
