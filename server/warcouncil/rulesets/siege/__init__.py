"""The Siege: a campaign of days and regions, under Alternity's dice."""

from warcouncil.core import events
from warcouncil.core.choices import Choices
from warcouncil.core.context import Context
from warcouncil.core.effects import Cost
from warcouncil.core.errors import IllegalError
from warcouncil.core.exchange import Distribution, Enumerator, Question
from warcouncil.core.figures import Derived
from warcouncil.core.ruleset import Ruleset
from warcouncil.core.scene import Scene
from warcouncil.core.seats import Seat
from warcouncil.core.state import Condition, Outcome, SideState
from warcouncil.core.words import counted
from warcouncil.rulesets.siege import (
    fog,
    gm,
    gm_map,
    muster,
    odds,
    orders,
    profile,
    prompts,
    scene,
    sequence,
)
from warcouncil.rulesets.siege.about import ABOUT
from warcouncil.rulesets.siege.scenario import SiegePlacement, SiegeScenario
from warcouncil.rulesets.siege.sheet import SiegeSheet
from warcouncil.rulesets.siege.state import TURNS_A_DAY, Campaign


class Siege(Ruleset[Campaign, SiegeScenario, SiegePlacement, SiegeSheet]):
    about = ABOUT
    state = Campaign
    scenario = SiegeScenario
    placement = SiegePlacement
    sheet = SiegeSheet
    commands = (
        *(orders.GiveOrder, orders.GiveDuty, orders.Undertake, orders.Cancel),
        *(orders.SpendMorale, orders.SetAim, orders.ShareDamage, gm.SettleDeed),
        *(gm.SetWeather, gm.Place, gm.EditUnit, gm.Appoint, gm.AddArmy, gm.EditArmy),
        *(gm_map.AddRegion, gm_map.EditRegion, gm_map.SetQuality, gm_map.RemoveRegion, gm_map.SetStakes),
    )
    idle_limit = 30 * TURNS_A_DAY

    def derive(self, sheet: SiegeSheet, ctx: Context) -> Derived:
        derived = profile.profile_of(sheet)
        stats = profile.stats(ctx, SideState(id="", name=sheet.name), sheet, derived)
        return Derived(stats=stats, warnings=derived.warnings)

    def start(self, scenario: SiegeScenario, ctx: Context) -> Campaign:
        return muster.start(scenario)

    def choices(self, state: Campaign, seat: Seat) -> Choices:
        return prompts.choices(state, seat)

    def advance(self, state: Campaign, ctx: Context) -> bool:
        return sequence.advance(state, ctx)

    def conceal(self, state: Campaign, seat: Seat) -> None:
        fog.conceal(state, seat)

    def outcome(self, state: Campaign) -> Outcome | None:
        return state.result

    def conclude(self, state: Campaign, outcome: Outcome, ctx: Context) -> None:
        for side in state.sides.values() if ctx.recording else ():
            troops = [unit for unit in state.units.values() if unit.side == side.id and unit.troops]
            held = sum(region.works.holder == side.id for region in state.regions.values())
            fit = f"{sum(unit.active for unit in troops)} of {counted(len(troops), 'unit')} fit to fight"
            ctx.emit(events.note(side, f"has {fit}, and holds {held} of {len(state.regions)} regions."))

    def progress(self, state: Campaign) -> int:
        # A campaign with a last day is always getting nearer to it.
        days = state.day if state.options.days else 0
        return days + sum(unit.damage + unit.morale for unit in state.units.values() if unit.present)

    def condition(self, state: Campaign, unit: str) -> Condition:
        return scene.condition(state.units[unit])

    def scene(self, state: Campaign, seat: Seat, ctx: Context) -> Scene:
        return scene.scene(state, seat, ctx)

    def odds(self, state: Campaign, question: Question, ctx: Enumerator) -> list[Distribution]:
        return odds.odds(state, question, ctx)

    def reinforce(self, state: Campaign, side: str, placement: SiegePlacement, ctx: Context) -> None:
        unit = muster.enlist(state, side, placement)
        muster.look_again(state)
        ctx.emit(events.note(unit, f"arrives at {state.regions[unit.region].name}.", audience=(side,)))

    def refit(self, state: Campaign, unit: str, sheet: SiegeSheet, ctx: Context) -> None:
        muster.refit(state, state.units[unit], sheet)

    def pay(self, state: Campaign, unit: str, cost: Cost, ctx: Context) -> None:
        army = state.armies[state.units[unit].army]
        if army.morale <= cost.amount:
            raise IllegalError(f"{army.name} has morale {army.morale}, and must keep at least 1.")
        army.morale -= cost.amount


RULESET = Siege()
