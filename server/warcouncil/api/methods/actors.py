"""Actors from a VTT: read into Characters, and kept in step with the units made from them."""

from typing import Any

from warcouncil.api.registry import Access, Call, Nothing, method
from warcouncil.core.character import Character
from warcouncil.core.errors import MalformedError, Problem
from warcouncil.core.fields import Name
from warcouncil.core.records import frozen, spec
from warcouncil.sheets import actors

MAPPINGS = "mapping"
"""The shelf's kind for trait-to-path mappings, by game system."""


@frozen
class Actor:
    actor: dict[str, Any] = spec("Actor", "Its stored data, as `toObject()` or an export gives it.")
    system: Name | None = spec("Game system", "Detected when left out.", default=None)
    live: dict[str, Any] = spec("Live values", "By path: see actor.paths.", default_factory=dict)
    source: Name | None = spec("Source", "Its uuid, to keep units in step with it.", default=None)
    player: bool = spec("Player character", "Whether a player owns it.", default=False)


def _read(call: Call, params: Actor) -> Character:
    system = params.system or actors.system_of(params.actor)
    return actors.read_actor(
        params.actor,
        system=system,
        live=params.live,
        mapping=call.store.shelf.get(MAPPINGS, system or ""),
        source=params.source,
        player=params.player,
    )


@frozen
class Read:
    character: Character


@method("actor.read", Access.GM)
def read(call: Call, params: Actor) -> Read:
    """An actor as a Character, ready to fill a post."""
    return Read(character=_read(call, params))


@frozen
class OfSystem:
    system: Name = spec("Game system", "Its id.")


@frozen
class Paths:
    paths: tuple[str, ...]


@method("actor.paths", Access.GM)
def paths(call: Call, params: OfSystem) -> Paths:
    """The prepared values to send as `live`, by their paths from the actor."""
    mapped = call.store.shelf.get(MAPPINGS, params.system) or {}
    return Paths(paths=(*actors.live_paths(params.system), *mapped.values()))


@frozen
class Sources:
    sources: list[str]


@method("actor.sources", Access.GM)
def sources(call: Call, params: Nothing) -> Sources:
    """The actors that unfinished battles have made something from."""
    return Sources(sources=sorted(call.store.sources()))


@frozen
class Synced:
    """The ids of the battles that changed."""

    battles: list[str]


@method("actor.sync", Access.GM)
def sync(call: Call, params: Actor) -> Synced:
    """Carry an actor's changes into every unfinished battle that uses it."""
    if params.source is None:
        raise MalformedError(Problem("source", "is missing"))
    character = _read(call, params)
    using = call.store.sources().get(params.source, [])
    return Synced(battles=[name for name in using if call.store.get(name).sync(character)])
