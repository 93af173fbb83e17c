"""The way back: what a battle cost a player's character, as a change to their own sheet."""

from warcouncil.core.errors import MalformedError
from warcouncil.core.records import Json
from warcouncil.core.state import Toll
from warcouncil.sheets.actors import reader_for, system_of
from warcouncil.sheets.document import Node, snake


def update_for(toll: Toll, actor: object, *, system: str | None = None) -> Json | None:
    """What to pass to Foundry's `actor.update`, given the actor as it is now.

    None when the sheet is not known, has no place for the resource, or would not change.
    A negative toll, such as healing, gives back no more than the sheet's maximum.
    """
    reader = reader_for(system or system_of(actor))
    if reader is None or reader.charge is None:
        return None
    try:
        changes = reader.charge(Node(actor), snake(toll.resource), toll.amount)
    except MalformedError:
        return None
    update: Json = {}
    for path, value in changes.items():
        *outer, key = path.split(".")
        place = update
        for step in outer:
            place = place.setdefault(step, {})
        place[key] = value
    return update or None
