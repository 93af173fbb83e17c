import json
from functools import cache

from jsonschema import Draft202012Validator

from tests.support.paths import ROOT


@cache
def validator(name):
    return Draft202012Validator(json.loads((ROOT / "schemas" / name).read_text(encoding="utf-8")))


def check(name, data):
    """Fail unless the data fits the committed schema of that name."""
    validator(name).validate(data)
