"""A Battle Turn: the characters act in initiative order, then each army rolls."""

from warcouncil.core import events
from warcouncil.core.context import Context
from warcouncil.core.events import Tone
from warcouncil.core.figures import Term
from warcouncil.core.words import successes
from warcouncil.rulesets.chronicles import aftermath, characters, combat, doctrine, plans, tally
from warcouncil.rulesets.chronicles.dice import DRAMATIC_FAILURE, PLAIN, pool
from warcouncil.rulesets.chronicles.scenario import GROUND
from warcouncil.rulesets.chronicles.state import Action, Battle, Force, Host, Order

LEADERLESS_WITS = 3
"""The dice with which a side that has no character contests the Edge: a Horde's other pool."""
_DUELLING = Order(action=Action.DUEL)


def advance(ctx: Context, state: Battle) -> None:
    """Play one turn, or stop short of it so that a duel just begun can be fought at the table."""
    ctx.at(f"Turn {state.round + 1}")
    cast = state.characters()
    if not state.opened:
        _open(ctx, state, cast)
    tally.check_targets(ctx, state)
    if state.winner is None:
        if _begin_duels(ctx, state, cast):
            return
        _characters_act(ctx, state, _in_initiative_order(ctx, cast))
    if state.winner is None:
        _armies_roll(ctx, state)
    _close(ctx, state, cast)


def _open(ctx: Context, state: Battle, cast: list[Force]) -> None:
    state.opened = True
    if ctx.recording:
        ctx.emit(events.heading("The armies meet"))
        for side in state.sides.values():
            target = tally.target_number(ctx, state, side)
            ctx.emit(events.note(side, f"must reach {successes(target)}.", target))
    for side in state.sides.values():
        if side.speech is None:
            plans.speak(ctx, state, side, [who for who in cast if who.side == side.id])
    if state.edge is None:
        give_edge(ctx, state, _first_edge(ctx, state, cast))


def _first_edge(ctx: Context, state: Battle, cast: list[Force]) -> Host:
    """Whoever knows the ground best or, failing that, wins a contest of the sharpest leaders."""
    best = min(GROUND[side.chase.ground] for side in state.sides.values())
    rivals = [side for side in state.sides.values() if GROUND[side.chase.ground] == best]
    for _ in range(10):
        if len(rivals) == 1:
            break
        results = []
        for side in rivals:
            pools = [plans.maneuver_pool(ctx, who) for who in cast if who.side == side.id]
            wits = max(pools, default=LEADERLESS_WITS)
            results.append(ctx.roll(side, "edge", PLAIN, ("Wits + Composure", wits, "Chase")))
            if ctx.recording:
                ctx.emit(events.check(side, "rolled for the Edge.", results[-1], minor=True))
        rivals = [side for side, result in zip(rivals, results, strict=True) if result == max(results)]
    return rivals[0]


def give_edge(ctx: Context, state: Battle, side: Host) -> None:
    if state.edge != side.id:
        state.edge = side.id
        if ctx.recording:
            ctx.emit(events.note(None, f"The Edge goes to {side.name}."))


def _begin_duels(ctx: Context, state: Battle, cast: list[Force]) -> bool:
    """Take challengers and their rivals out of the battle, and say whether there were any."""
    begun = False
    for who in cast:
        if (
            who.order
            and who.order.action is Action.DUEL
            and who.order.target
            and not (who.duelling or who.acted)
        ):
            rival = state.units[who.order.target]
            if rival.active and not (rival.duelling or rival.acted):
                who.duelling, rival.duelling, begun = rival.id, who.id, True
                ctx.emit(events.note(who, f"meets {rival.name} in single combat.", tone=Tone.GRAVE))
            else:
                who.order = None
                ctx.emit(events.note(who, f"cannot get at {rival.name}, and rejoins the battle."))
    return begun


def _in_initiative_order(ctx: Context, cast: list[Force]) -> list[Force]:
    for who in cast:
        if who.initiative_die is None:
            die = ctx.roll(
                who, "initiative", plans.D10, ("one die", 1, "Battle"), personal=who.profile.player
            )
            who.initiative_die = int(die)
            if ctx.recording:
                total, modifier = characters.initiative(ctx, who)
                text = f"has Initiative {total}."
                ctx.emit(events.check(who, text, die, ("modifier", modifier, "Battle"), minor=True))
    return sorted(cast, key=lambda who: characters.initiative(ctx, who), reverse=True)


def _characters_act(ctx: Context, state: Battle, cast: list[Force]) -> None:
    if ctx.recording:
        ctx.emit(events.heading("Important Characters"))
    orders = [
        (who, _DUELLING if who.duelling else who.order or doctrine.order_for(ctx, state, who))
        for who in cast
        if not who.acted
    ]
    leaders: dict[str, list[tuple[Force, Order]]] = {}
    for who, order in orders:
        if order.action is Action.MANEUVER:
            leaders.setdefault(who.side, []).append((who, order))
    sought: dict[str, int] = {}
    for side, rivals in leaders.items():
        sought |= plans.share_units(ctx, state, state.sides[side], rivals)
    for who, order in orders:
        if state.winner is not None:
            return
        if not (who.acted or who.lost):
            act(ctx, state, who, order, sought.get(who.id, 0))


def act(ctx: Context, state: Battle, who: Force, order: Order, sought: int) -> None:
    """One power, if the character has any, and one instant action."""
    if who.power or who.sheet.powers:
        _call_on_power(ctx, state, who, order)
        if state.winner is not None:
            return
    action = order.action
    if action is Action.FIGHT or action is Action.TERRIFY:
        combat.attack(ctx, state, who, order)
        return
    if who.duelling:
        rival = state.units[who.duelling]
        rival.acted = True
        _call_on_power(ctx, state, rival, order)
        combat.settle_duel(ctx, state, who, rival)
        return
    if action is Action.MANEUVER:
        plans.maneuver(ctx, state, who, order, sought)
    elif action is Action.AID:
        aftermath.tend(ctx, state, who, order)
    else:
        ctx.emit(events.note(who, "keeps out of the fighting."))
    if who.surrounded_by:
        combat.fend_off(ctx, state, who)


def _call_on_power(ctx: Context, state: Battle, who: Force, order: Order) -> None:
    power, who.power = who.power or doctrine.power_for(ctx, who, order), None
    if power and characters.can_use(ctx, who, power):
        characters.use_power(ctx, state, who, power)


def army_pool(ctx: Context, state: Battle, side: Host) -> tuple[Term, ...]:
    """The dice of a side's roll. Of several prophecies, the strongest counts."""
    foresight, seers = 0, side.seers
    if state.ledger.effects:
        # An effect can make a seer of anyone.
        seers = tuple(unit.id for unit in state.units.values() if unit.side == side.id and unit.present)
    for name in seers:
        seer = state.units[name]
        foresight = max(foresight, ctx.stat(seer, "prophecy", seer.profile.prophecy))
    return (
        ("Accumulated Successes", side.successes, "Resolving the Turn"),
        ("maneuvers", side.maneuver_dice, "Maneuvers"),
        ("omens", side.omen, "Morale"),
        ("prophecy", foresight, "Morale"),
        ("speech", side.speech or 0, "Morale"),
        ("powers", side.power_dice, "power"),
    )


def army_roll(ctx: Context, state: Battle, side: Host) -> int:
    dice = pool(ctx.stat(side, "again", 10), ctx.stat(side, "rote", 0) > 0)
    return ctx.roll(side, "battle", dice, *army_pool(ctx, state, side))


def _armies_roll(ctx: Context, state: Battle) -> None:
    if ctx.recording:
        ctx.emit(events.heading("The armies clash"))
    maneuvered = [side for side in state.sides.values() if side.maneuvered]
    if len(maneuvered) == 1 and not state.edge_ruled:
        give_edge(ctx, state, maneuvered[0])
    sides = tally.edge_first(state)
    for side in sides:
        result = army_roll(ctx, state, side)
        dramatic = result == DRAMATIC_FAILURE or (result == 0 and side.volatile)
        if ctx.recording:
            failure = "failed dramatically." if dramatic else "made no headway."
            text = f"gained {successes(result)}." if result > 0 else failure
            tone = Tone.GOOD if result > 0 else Tone.BAD if dramatic else Tone.PLAIN
            ctx.emit(events.check(side, text, result, tone=tone))
        if result > 0:
            tally.gain(ctx, state, side, result)
            if state.winner is not None:
                return
        elif dramatic and side is sides[0]:
            give_edge(ctx, state, sides[1])


def _close(ctx: Context, state: Battle, cast: list[Force]) -> None:
    """Between turns: orders and maneuvers lapse, and those whom no Unit is pressing heal."""
    state.round += 1
    state.edge_ruled = False
    if ctx.recording:
        ctx.emit(events.heading("Between turns"))
    for who in cast:
        who.order = who.power = who.duelling = None
        who.acted = False
        if state.options.initiative_each_turn:
            who.initiative_die = None
        if who.wounds and not (who.lost or who.surrounded_by or state.winner):
            characters.heal(ctx, who, ctx.stat(who, "healing", who.profile.healing))
    for side in state.sides.values():
        side.maneuver_dice = side.power_dice = 0
        side.maneuvered = side.volatile = False
        if side.speech_until == state.round:
            side.speech = 0
        if ctx.recording:
            tally.show(ctx, state, side)
