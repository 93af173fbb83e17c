"""Write schemas/ from the records that they describe. A test fails while it is stale."""

import json
from pathlib import Path

from warcouncil.api.schemas import published
from warcouncil.core.records import Json

FOLDER = Path(__file__).resolve().parent.parent / "schemas"


def files() -> dict[str, str]:
    schemas = published()
    texts = {
        name: json.dumps(schema, indent=1, ensure_ascii=False) + "\n" for name, schema in schemas.items()
    }
    return texts | {"protocol.d.ts": typings(schemas["protocol.json"])}


def typings(protocol: Json) -> str:
    """The protocol as ambient types, so that tsc checks the browser code against the server."""
    methods = protocol["x-methods"]
    inputs = {_type(method["params"]) for method in methods.values()}
    lines = ["// Generated from protocol.json by scripts/schemas.py.", "declare namespace WC {"]
    for name, record in protocol["$defs"].items():
        lines.append(f"  interface {name} {{")
        for key, field in record["properties"].items():
            kind, required = _type(field), key in record.get("required", ())
            # The server sends every field that is not null; a caller may leave out any that has a default.
            optional = kind.endswith("| null") or (name in inputs and not required)
            lines.append(f"    {key}{'?' if optional else ''}: {kind};")
        lines.append("  }")
    lines.append("  interface Methods {")
    for name, method in methods.items():
        lines.append(
            f'    "{name}": {{ params: {_type(method["params"])}; result: {_type(method["result"])} }};'
        )
    lines += ["  }", "  interface Notifications {"]
    lines += [f'    "{name}": {_type(params)};' for name, params in protocol["x-notifications"].items()]
    return "\n".join([*lines, "  }", "}", ""])


def _type(field: Json) -> str:
    if "$ref" in field:
        return str(field["$ref"]).rpartition("/")[2]
    if "enum" in field:
        return " | ".join(map(json.dumps, field["enum"]))
    if members := field.get("anyOf") or field.get("oneOf"):
        return " | ".join(map(_type, members))
    kind = field.get("type", "any")
    if isinstance(kind, list):
        return " | ".join(_type(field | {"type": one}) for one in kind)
    if kind == "array":
        return f"Array<{_type(field.get('items', {}))}>"
    if kind == "object":
        return f"Record<string, {_type(field.get('additionalProperties') or {})}>"
    return "number" if kind == "integer" else str(kind)


def main() -> None:
    texts = files()
    for stale in FOLDER.iterdir():
        stale.unlink()
    for name, text in texts.items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
