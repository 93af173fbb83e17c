"""Moving a body across the field without passing through any other.

When the straight way is blocked, the whole way round is planned: a best-first search over the corners
of an octagon about each body that gets in the way. The corners do not depend on where the marcher
stands, so next round's plan is the rest of this one, and it never turns back and forth.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import acos, atan2, cos, floor, hypot, pi, sin, sqrt
from typing import TypeAlias

from warcouncil.core.field import Field
from warcouncil.core.geometry import Body

_Leg: TypeAlias = tuple[float, float, float]
"""A direction of length 1, east and south, and the yards to go along it."""

_MOST_TURNS = 120
_BERTH = 1.0
"""Yards left clear when passing, so that going round a foe is not contact."""
_EIGHTH = pi / 4
_CORNER = 1 / cos(_EIGHTH / 2)
_SLACK = 1e-6


def march(body: Body, x: float, y: float, yards: float, obstacles: Sequence[Body], field: Field) -> bool:
    """Move up to `yards` towards a place, and say whether the body got there.

    When the place is taken, getting there means coming up against whoever has it.
    `obstacles` may include the body itself.
    """
    if not field.holds(x, y):
        x, y = field.nearest(x, y)
    for other in obstacles:
        if other is not body and hypot(other.x - x, other.y - y) < other.radius + body.radius:
            return approach(body, other, yards, obstacles, field, keep=_BERTH)
    return _travel(body, x, y, 0.0, yards, obstacles, None, field)


def approach(
    body: Body, target: Body, yards: float, obstacles: Sequence[Body], field: Field, keep: float = 0.0
) -> bool:
    """Move up to `yards` towards another body, and say whether the gap is now down to `keep`."""
    within = body.radius + target.radius + keep
    return _travel(body, target.x, target.y, within, yards, obstacles, target, field)


def retreat(body: Body, threat: Body, yards: float, obstacles: Sequence[Body], field: Field) -> None:
    """Move up to `yards` directly away from a threat, sliding along the edge of the field."""
    east, south = body.x - threat.x, body.y - threat.y
    scale = yards / (hypot(east, south) or 1.0)
    x, y = field.nearest(body.x + east * scale, body.y + south * scale, body.radius)
    march(body, x, y, yards, obstacles, field)


def _travel(
    body: Body,
    x: float,
    y: float,
    within: float,
    yards: float,
    obstacles: Sequence[Body],
    target: Body | None,
    field: Field,
) -> bool:
    distance = hypot(x - body.x, y - body.y)
    if distance <= within + _SLACK:
        return True
    east, south, length = (x - body.x) / distance, (y - body.y) / distance, distance - within
    blocker, clear = _first_hit(body, body.x, body.y, east, south, length, obstacles, target)
    legs: tuple[_Leg, ...] = ((east, south, clear),)
    arrives = blocker is None
    if blocker is not None and (way := _way_round(body, x, y, within, obstacles, target, field)):
        legs, arrives = way, True
    for east, south, length in legs:
        if length > yards + _SLACK:
            body.x += east * yards
            body.y += south * yards
            return False
        body.x += east * length
        body.y += south * length
        yards -= length
    return arrives


def _first_hit(
    body: Body,
    x: float,
    y: float,
    east: float,
    south: float,
    length: float,
    obstacles: Sequence[Body],
    target: Body | None,
) -> tuple[Body | None, float]:
    """What the body would run into on a straight leg from `x`, `y`, and how far it would get."""
    first, radius = None, body.radius
    for other in obstacles:
        across, down = other.x - x, other.y - y
        along = across * east + down * south
        if along > _SLACK:
            aside, reach = across * south - down * east, radius + other.radius
            if -reach < aside < reach and other is not body and other is not target:
                enters = along - sqrt(reach * reach - aside * aside)
                if enters < length - _SLACK:
                    first, length = other, enters
    return first, length if length > 0 else 0.0


def _way_round(
    body: Body,
    goal_x: float,
    goal_y: float,
    within: float,
    obstacles: Sequence[Body],
    target: Body | None,
    field: Field,
) -> tuple[_Leg, ...] | None:
    """The legs of the shortest way that the search finds, or None when the goal is shut off."""
    ways: list[tuple[float, float, float, float, tuple[_Leg, ...]]] = [(0.0, 0.0, body.x, body.y, ())]
    seen: set[tuple[int, int]] = set()
    while ways and len(seen) < _MOST_TURNS:
        _, gone, x, y, legs = heappop(ways)
        across, down = goal_x - x, goal_y - y
        distance = hypot(across, down)
        if distance <= within + _SLACK:
            return legs
        if (place := (round(x), round(y))) in seen:
            continue
        seen.add(place)
        straight = (across / distance, down / distance, distance - within)
        first = _first_hit(body, x, y, *straight, obstacles, target)[0]
        if first is None:
            return (*legs, straight)
        blockers = {id(first)}
        tries = _past(first, x, y, body.radius)
        if not legs:
            # Wedged between two others, a body sees no corner until it has backed out.
            tries.append((-straight[0], -straight[1], body.radius))
        for east, south, length in tries:
            along, aside = across * east + down * south, across * south - down * east
            if along > 0 and abs(aside) < within:
                length = min(length, along - sqrt(within * within - aside * aside))
            blocker = _first_hit(body, x, y, east, south, length, obstacles, target)[0]
            if blocker is None:
                to_x, to_y, far = x + east * length, y + south * length, gone + length
                if field.holds(to_x, to_y):
                    whole = far + hypot(goal_x - to_x, goal_y - to_y)
                    heappush(ways, (whole, far, to_x, to_y, (*legs, (east, south, length))))
            elif id(blocker) not in blockers:
                blockers.add(id(blocker))
                tries += _past(blocker, x, y, body.radius)
    return None


def _past(blocker: Body, x: float, y: float, radius: float) -> list[_Leg]:
    """The legs to the outermost corners, left and right, of the octagon about a blocker."""
    reach = radius + blocker.radius + _BERTH
    across, down = x - blocker.x, y - blocker.y
    middle = atan2(down, across) / _EIGHTH
    spread = acos(reach / max(hypot(across, down), reach)) / _EIGHTH + 0.501
    legs = []
    for corner in (floor(middle + spread), -floor(spread - middle)):
        east = reach * _CORNER * cos(corner * _EIGHTH) - across
        south = reach * _CORNER * sin(corner * _EIGHTH) - down
        length = hypot(east, south) or _SLACK
        legs.append((east / length, south / length, length))
    return legs
