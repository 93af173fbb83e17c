"""The difference between two states, so that an order is stored as a small row and never re-run."""

import dataclasses
from collections.abc import Iterator
from typing import Any, TypeAlias

from warcouncil.core.records import COPIERS, Json, dump

Patch: TypeAlias = list[tuple[list[str], Any]]
"""Paths into a dumped state, each with the JSON data to put there."""


def difference(old: object, new: object) -> Patch:
    return list(_changes(old, new, []))


def _changes(old: Any, new: Any, path: list[str]) -> Iterator[tuple[list[str], Any]]:
    kind = type(new)
    if kind is dict and type(old) is dict and list(old) == list(new):
        parts = [(dump(key), old[key], new[key]) for key in new]
    elif kind is type(old) and kind in COPIERS and dataclasses.is_dataclass(new):
        parts = [(f.name, getattr(old, f.name), getattr(new, f.name)) for f in dataclasses.fields(new)]
    else:
        yield path, dump(new)
        return
    for name, before, after in parts:
        if before is not after and before != after:
            yield from _changes(before, after, [*path, name])


def patched(state: Json, patch: Patch) -> Json:
    """Change a dumped state in place."""
    for path, value in patch:
        holder = state
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = value
    return state
