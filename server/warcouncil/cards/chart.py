"""The geometry of the chart of each side's strength over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

WIDTH, HEIGHT = 760, 260
LEFT, RIGHT, TOP, BOTTOM = 48, 700, 12, 228
_MOST_LABELS = 5


class Reading(NamedTuple):
    """By side, the share of its army that was left at a game time."""

    time: str
    strength: dict[str, float]


@dataclass(frozen=True)
class Chart:
    lines: dict[str, str]
    """By side, the points of its line."""
    times: list[tuple[float, str]]
    levels: list[tuple[float, str]]
    last: dict[str, float]


def chart(readings: Sequence[Reading]) -> Chart | None:
    if len(readings) < 2:
        return None

    def x(at: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * at / (len(readings) - 1), 1)

    def y(share: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    labelled = sorted({round(n * (len(readings) - 1) / (_MOST_LABELS - 1)) for n in range(_MOST_LABELS)})
    return Chart(
        lines={
            side: " ".join(f"{x(at)},{y(one.strength.get(side, 1))}" for at, one in enumerate(readings))
            for side in readings[-1].strength
        },
        times=[(x(at), readings[at].time if at else "Start") for at in labelled],
        levels=[(y(share), f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1)],
        last=readings[-1].strength,
    )
