"""Places on a field, in yards: x runs east and y runs south from its north-west corner."""

from warcouncil.core.records import frozen, spec

WIDEST_FIELD = 100_000


@frozen
class Point:
    """A place on the field."""

    x: float = spec("East", "Yards from the west edge.", within=(-WIDEST_FIELD, WIDEST_FIELD))
    y: float = spec("South", "Yards from the north edge.", within=(-WIDEST_FIELD, WIDEST_FIELD))
