"""Write schemas/ from the records that they describe. A test fails while it is stale."""

import json
from pathlib import Path

from warcouncil.api.schemas import published

FOLDER = Path(__file__).resolve().parent.parent / "schemas"


def main() -> None:
    schemas = published()
    for stale in FOLDER.glob("*.json"):
        stale.unlink()
    for name, schema in schemas.items():
        text = json.dumps(schema, indent=1, ensure_ascii=False) + "\n"
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
