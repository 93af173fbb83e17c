"""The labels in the table's code. `python -m tests.table.labels` brings lang/en.json in step with them."""

import json
import re

from tests.support.paths import ROOT

TABLE = ROOT / "vtt_module" / "table"
ENGLISH = TABLE / "lang" / "en.json"
_CALL = re.compile(r'\bt\(\s*("(?:[^"\\]|\\.)*")')


def in_code():
    texts = (path.read_text(encoding="utf-8") for path in TABLE.rglob("*.mjs"))
    return sorted({json.loads(literal) for text in texts for literal in _CALL.findall(text)})


def in_file():
    return json.loads(ENGLISH.read_text(encoding="utf-8"))


if __name__ == "__main__":
    known = in_file()
    words = {label: known.get(label, label) for label in in_code()}
    ENGLISH.write_text(json.dumps(words, indent=2, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n")
