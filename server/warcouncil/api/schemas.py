"""Which schemas are published, by file name. `scripts/schemas.py` writes them to `schemas/`."""

from warcouncil import rulesets
from warcouncil.api.json_schema import document
from warcouncil.core.character import Character
from warcouncil.core.records import Json
from warcouncil.core.rulings import RULINGS
from warcouncil.core.view import View


def published() -> dict[str, Json]:
    schemas = {"character.json": document("Character", Character), "view.json": document("View", View)}
    for name, rules in rulesets.every().items():
        title = rules.about.title
        schemas[f"{name}.unit.json"] = document(f"{title}: unit sheet", rules.sheet)
        schemas[f"{name}.scenario.json"] = document(f"{title}: scenario", rules.scenario)
        schemas[f"{name}.command.json"] = document(f"{title}: command", *rules.commands, *RULINGS)
    return schemas
