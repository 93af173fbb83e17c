"""Actors of any game system, read into Characters."""

from collections.abc import Mapping

from warcouncil.core.character import Character
from warcouncil.sheets.document import Node
from warcouncil.sheets.draft import Draft, Reader
from warcouncil.sheets.readers import exalted2e

READERS = (exalted2e.READER,)


def reader_for(system: str | None) -> Reader | None:
    wanted = (system or "").lower()
    return next((reader for reader in READERS if wanted in map(str.lower, reader.ids)), None)


def system_of(actor: object) -> str | None:
    """The id of the game system that the actor names or, failing that, whose shape it has."""
    root = Node(actor)
    named = root.first("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system").text
    return named or next((reader.ids[0] for reader in READERS if reader.recognises(root)), None)


def live_paths(system: str) -> tuple[str, ...]:
    """The prepared values, as paths from the actor, that the module should send beside the stored ones."""
    reader = reader_for(system)
    return reader.live if reader else ()


def read_actor(
    actor: object,
    *,
    system: str | None = None,
    live: Mapping[str, object] | None = None,
    mapping: Mapping[str, str] | None = None,
    source: str | None = None,
    player: bool = False,
) -> Character:
    """The actor as a Character, or MalformedError naming each field at fault.

    `live` holds prepared values by path, and wins over what is stored. `mapping` gives a path for each
    trait that it names, and wins over the system's reader.
    """
    root = Node(actor, live=live)
    if not isinstance(actor, dict):
        root.refuse("must be an actor: an object with a name")
    if not root["name"].text:
        root["name"].refuse("is missing")
    system = system or system_of(actor)
    draft = Draft(root["name"].text)
    if reader := reader_for(system):
        system = reader.ids[0]
        reader.read(root, draft)
    for trait, path in (mapping or {}).items():
        draft.take(trait, root[path])
    if not draft.traits:
        root.system.refuse("holds no traits that can be read")
    return draft.finish(system=system, source=source, player=player)
