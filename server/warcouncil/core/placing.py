"""The GM's `place` command on a field, in the one shape that the table and Foundry's tokens send."""

from typing import ClassVar, Literal

from warcouncil.core.commands import Authority, Command, StateT
from warcouncil.core.fields import Id
from warcouncil.core.geometry import WIDEST_FIELD
from warcouncil.core.records import frozen, spec


@frozen
class PlaceOnField(Command[StateT]):
    """A rule set subclasses it to give its help and `apply`."""

    authority: ClassVar[Authority] = Authority.GM
    type: Literal["place"] = "place"
    unit: Id = spec("Unit", "The one to move.")
    x: float = spec("East", "Yards from the west edge.", within=(-WIDEST_FIELD, WIDEST_FIELD))
    y: float = spec("South", "Yards from the north edge.", within=(-WIDEST_FIELD, WIDEST_FIELD))
