"""The field of battle: its size, the shapes of its terrain, and where armies stand when nobody says."""

from collections.abc import Iterable, Sequence
from math import ceil, cos, hypot, inf, pi, sin, sqrt

from warcouncil.core.fields import Id, Name
from warcouncil.core.geometry import WIDEST_FIELD, Body, Circle, bearing, gap
from warcouncil.core.loading import invalid
from warcouncil.core.records import frozen, spec

_MOST_CIRCLES = 24


@frozen
class Field:
    """The ground that is fought over."""

    width: float = spec("Width", "Yards from west to east.", default=1000.0, within=(50, WIDEST_FIELD))
    height: float = spec("Depth", "Yards from north to south.", default=800.0, within=(50, WIDEST_FIELD))

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height

    def nearest(self, x: float, y: float, margin: float = 0.0) -> tuple[float, float]:
        """The closest place that is at least `margin` inside the edges."""
        if margin <= x <= self.width - margin and margin <= y <= self.height - margin:
            return x, y
        across, down = min(margin, self.width / 2), min(margin, self.height / 2)
        return min(max(x, across), self.width - across), min(max(y, down), self.height - down)

    def check(self, x: float | None, y: float | None, at: str) -> None:
        """For a scenario's `__post_init__`: the optional place of the record at path `at` is on the field."""
        if (x is None) != (y is None):
            raise invalid(f"{at}.{'x' if x is None else 'y'}", "is missing: give both x and y, or neither")
        for name, value, most in (("x", x, self.width), ("y", y, self.height)):
            if value is not None and not 0 <= value <= most:
                raise invalid(f"{at}.{name}", f"must be on the field, from 0 to {most:g}, not {value:g}")


@frozen
class Area:
    """A circle or a rectangle about `x`, `y`. A rule set subclasses it to add its `kind` of terrain."""

    id: Id = spec("Id", "A short name for orders to use.")
    name: Name = spec("Name", "As it appears on the map.")
    x: float = spec("East", "Its centre, in yards from the west edge.", within=(-WIDEST_FIELD, WIDEST_FIELD))
    y: float = spec("South", "Its centre, from the north edge.", within=(-WIDEST_FIELD, WIDEST_FIELD))
    radius: float | None = spec("Radius", "For a circle.", default=None, within=(1, WIDEST_FIELD))
    width: float | None = spec("Width", "For a rectangle.", default=None, within=(1, WIDEST_FIELD))
    height: float | None = spec("Depth", "For a rectangle.", default=None, within=(1, WIDEST_FIELD))

    def __post_init__(self) -> None:
        sides = (self.width is not None) + (self.height is not None)
        if sides != (0 if self.radius is not None else 2):
            raise invalid("radius", "give a radius, or else a width and a height")

    def contains(self, x: float, y: float) -> bool:
        if self.radius:
            return hypot(x - self.x, y - self.y) <= self.radius
        return 2 * abs(y - self.y) <= (self.height or 0) and 2 * abs(x - self.x) <= (self.width or 0)

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        """The closest place in the area, which is the place itself when that is inside."""
        east, south = x - self.x, y - self.y
        if self.radius:
            scale = self.radius / max(hypot(east, south), self.radius)
            return self.x + east * scale, self.y + south * scale
        across, down = (self.width or 0) / 2, (self.height or 0) / 2
        return self.x + min(max(east, -across), across), self.y + min(max(south, -down), down)

    def gap(self, body: Body) -> float:
        """Yards from the body's edge to the area; negative when they overlap."""
        x, y = self.nearest(body.x, body.y)
        return hypot(x - body.x, y - body.y) - body.radius

    def span(self, x: float, y: float, east: float, south: float) -> tuple[float, float] | None:
        """How far along a ray, whose direction has length 1, it enters and leaves; None if it misses."""
        across, down = self.x - x, self.y - y
        if self.radius:
            along = across * east + down * south
            room = self.radius**2 - across * across - down * down + along * along
            if room <= 0:
                return None
            enters, leaves = along - sqrt(room), along + sqrt(room)
        else:
            enters, leaves = -inf, inf
            for offset, step, size in ((across, east, self.width or 0), (down, south, self.height or 0)):
                if step:
                    middle, half = offset / step, abs(size / 2 / step)
                    enters = middle - half if middle - half > enters else enters
                    leaves = middle + half if middle + half < leaves else leaves
                elif 2 * abs(offset) > size:
                    return None
        enters = enters if enters > 0 else 0.0
        return (enters, leaves) if leaves > enters else None

    def circles(self) -> list[Circle]:
        """Circles that cover the area, for marching round it."""
        if self.radius:
            return [Circle(self.x, self.y, self.radius)]
        width, height = self.width or 0, self.height or 0
        long, short = max(width, height), min(width, height)
        count = min(ceil(long / short), _MOST_CIRCLES)
        radius = hypot(long / count, short) / 2
        offsets = [(at + 0.5) * long / count - long / 2 for at in range(count)]
        if width >= height:
            return [Circle(self.x + offset, self.y, radius) for offset in offsets]
        return [Circle(self.x, self.y + offset, radius) for offset in offsets]


def settle(body: Body, others: Iterable[Body], field: Field) -> None:
    """Move a body that overlaps others to the nearest free ground, if there is any."""
    bodies = [other for other in others if other is not body]
    x, y = body.x, body.y
    for ring in range(40):
        for step in range(6 * ring or 1):
            angle, reach = 2 * pi * step / (6 * ring or 1), ring * max(body.radius, 5.0)
            body.x, body.y = x + reach * cos(angle), y + reach * sin(angle)
            if field.holds(body.x, body.y) and all(gap(body, other) >= -0.01 for other in bodies):
                return
    body.x, body.y = x, y


def deploy(ranks: Sequence[Sequence[Body]], side: int, sides: int, field: Field, apart: float) -> float:
    """Draw up one army in lines, front rank first, and give the bearing that it faces.

    The first side stands to the south and the rest are spread round the middle of the field, with
    `apart` yards between opposite fronts where the field has room. Long lines wrap into more ranks.
    """
    angle = 2 * pi * side / sides
    east, south = round(-sin(angle), 9), round(cos(angle), 9)
    deep = abs(east) * field.width + abs(south) * field.height
    wide = abs(south) * field.width + abs(east) * field.height
    depth = min(apart / 2, deep * 0.35)
    frontage = 0.9 * wide if sides == 2 else min(0.9 * wide, 2 * depth * sin(pi / sides))
    placed: list[Body] = []
    for rank in filter(None, ranks):
        pitch = 3 * max(body.radius for body in rank)
        abreast = max(1, int(frontage // pitch))
        for first in range(0, len(rank), abreast):
            line = rank[first : first + abreast]
            for at, body in enumerate(line):
                along, back = (at - (len(line) - 1) / 2) * pitch, depth + pitch / 3
                body.x, body.y = field.nearest(
                    field.width / 2 + east * back + south * along,
                    field.height / 2 + south * back - east * along,
                    body.radius,
                )
                settle(body, placed, field)
                placed.append(body)
            depth += pitch
    return bearing(-east, -south)
