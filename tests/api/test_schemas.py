from jsonschema import Draft202012Validator

from tests.support import schemas
from tests.support.paths import ROOT
from warcouncil.api.schemas import published


def test_the_committed_schemas_are_fresh():
    committed = {path.name: schemas.validator(path.name).schema for path in (ROOT / "schemas").glob("*.json")}
    assert committed == published(), "run scripts/schemas.py"
    for schema in committed.values():
        Draft202012Validator.check_schema(schema)
