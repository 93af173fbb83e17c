import json

from jsonschema import Draft202012Validator

from scripts.schemas import FOLDER, files


def test_the_committed_schemas_are_fresh():
    committed = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()}
    stale = [name for name, text in files().items() if committed.pop(name, None) != text]
    assert not [*stale, *committed], "run scripts/schemas.py"


def test_the_schemas_are_valid_json_schema():
    for path in FOLDER.glob("*.json"):
        Draft202012Validator.check_schema(json.loads(path.read_text(encoding="utf-8")))
