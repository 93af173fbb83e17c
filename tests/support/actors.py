"""The made-up actors in tests/data/actors, by folder and name."""

import json

from tests.support.paths import DATA
from warcouncil.sheets.actors import read_actor

FILES = sorted((DATA / "actors").glob("*/*.json"))
NAMES = [f"{path.parent.name}/{path.stem}" for path in FILES]


def actor_file(name):
    return DATA / "actors" / f"{name}.json"


def actor(name):
    return json.loads(actor_file(name).read_text(encoding="utf-8"))


def character(name, **options):
    return read_actor(actor(name), **options)
