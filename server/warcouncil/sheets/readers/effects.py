"""Foundry's Active Effects, which an exported actor lists but has not applied."""

import re
from collections.abc import Mapping

from warcouncil.sheets.document import Node

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_ORDER = tuple(_MODES.values())


def fill_in(formula: str, values: Mapping[str, object]) -> str:
    """The formula with each known @reference replaced by its value."""
    return re.sub(r"@([\w.]+)", lambda found: str(values.get(found[1], found[0])), formula)


def total_of(formula: str, values: Mapping[str, object]) -> int | None:
    """A sum of numbers and @references; None for anything cleverer."""
    text = fill_in(formula[:200], values).replace(" ", "").replace("+-", "-").replace("--", "+")
    if not re.fullmatch(r"[+-]?\d{1,6}([+-]\d{1,6})*", text):
        return None
    return sum(map(int, re.findall(r"[+-]?\d+", text)))


def _is_working(item: Node) -> bool:
    data = item.system
    unattuned = data["attunement"].text in ("required", "1") and not data["attuned"].flag
    return (data["equipped"].flag or not data["equipped"]) and not unattuned


class Effects:
    """The changes in force on an actor, by their path under `system`."""

    def __init__(self, actor: Node) -> None:
        items = {item["_id"].text: item for item in actor["items"].each()}
        own = actor["effects"].each()
        # Before Foundry 11, an item's effects were copied to its owner.
        copied = {effect["origin"].text.rpartition(".")[2] for effect in own}
        effects = [
            effect
            for effect in own
            if _is_working(items.get(effect["origin"].text.rpartition(".")[2], Node(None)))
        ]
        for item in actor["items"].each():
            if _is_working(item) and (not item["_id"] or item["_id"].text not in copied):
                effects += [effect for effect in item["effects"].each() if effect["transfer"].flag]
        self._changes: dict[str, list[tuple[str, str]]] = {}
        for effect in effects:
            if effect["disabled"].flag or effect["type"].text == "enchantment":
                continue
            for change in effect.first("changes", "system.changes").each():
                mode = _MODES.get(change["mode"].text, change["type"].text)
                if mode in _ORDER:
                    path = change["key"].text.partition(".")[2]
                    self._changes.setdefault(path, []).append((mode, change["value"].text))

    def text(self, path: str, stored: str) -> str:
        return next(
            (value for mode, value in self._changes.get(path, [])[::-1] if mode == "override"), stored
        )

    def number(self, path: str, stored: int, values: Mapping[str, object]) -> int:
        for mode, formula in sorted(self._changes.get(path, []), key=lambda change: _ORDER.index(change[0])):
            if (by := total_of(formula, values)) is not None:
                results = (stored * by, stored + by, min(stored, by), max(stored, by), by)
                stored = results[_ORDER.index(mode)]
        return stored
