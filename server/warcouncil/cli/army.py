import json
from pathlib import Path

import click

from warcouncil import content, rulesets
from warcouncil.cli.inputs import read_scenario
from warcouncil.cli.output import BadInputError, blaming, plain
from warcouncil.core import gate
from warcouncil.core.fields import LONGEST_NAME
from warcouncil.core.ruleset import AnyRuleset
from warcouncil.sheets.encodings import decode
from warcouncil.sheets.lists import writing
from warcouncil.sheets.lists.reading import Listed, read_army

ruleset_option = click.option("--ruleset", metavar="ID", help="The rules of an army list that names none.")
output_option = click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write here, not to the screen."
)


def is_spreadsheet(path: Path, data: bytes) -> bool:
    """By the file's name or, when that says nothing, by how it begins."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods") or data.startswith(b"PK\x03\x04"):
        return True
    return suffix not in (".json", ".jsonl", ".db") and not decode(data)[0].lstrip().startswith(("{", "["))


def warn(path: Path, warnings: tuple[str, ...] | list[str]) -> None:
    for warning in warnings:
        click.echo(plain(f"{path}: warning: {warning}"), err=True)


def read_units(path: Path, ruleset: str | None) -> tuple[AnyRuleset, list[Listed]]:
    """The units of an army list, a unit sheet or a scenario."""
    with blaming(path):
        data = path.read_bytes()
        if is_spreadsheet(path, data):
            listed = read_army(data, ruleset)
            warn(path, listed.warnings)
            return rulesets.get(listed.ruleset), list(listed.units)
        document = gate.parse(data)
        if not isinstance(document, dict) or "sides" not in document:
            rules, sheet = rulesets.read_sheet(document)
            return rules, [Listed(sheet=sheet)]
    return _units_of_scenario(str(path))


def _units_of_scenario(name: str) -> tuple[AnyRuleset, list[Listed]]:
    rules, scenario = read_scenario(name)
    return rules, [Listed(sheet=unit.sheet, side=side.name) for side in scenario.sides for unit in side.units]


def _deliver(data: bytes, output: Path | None) -> None:
    if output is None:
        click.echo(data, nl=False)
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise BadInputError(
            f"{output}: cannot be written: {(error.strerror or str(error)).lower()}"
        ) from None


@click.group()
def army() -> None:
    """Army lists: spreadsheets with one unit a row."""


@army.command()
@click.argument("ruleset")
@output_option
def template(ruleset: str, output: Path | None) -> None:
    """Write a CSV list to fill in, with a few units as examples."""
    rules = rulesets.get(ruleset)
    roster = [rulesets.read_sheet(sheet)[1] for sheet in content.roster(ruleset).values()]
    _deliver(writing.template(rules, roster), output)


@army.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@ruleset_option
@output_option
def export(sources: tuple[str, ...], ruleset: str | None, output: Path | None) -> None:
    """Write the units of scenarios, examples, unit sheets or other lists as one CSV list."""
    found = [
        read_units(Path(name), ruleset) if Path(name).is_file() else _units_of_scenario(name)
        for name in sources
    ]
    rules = found[0][0]
    for name, (other, _) in zip(sources, found, strict=True):
        if other is not rules:
            raise BadInputError(
                plain(f"{name}: is for {other.about.id}, but the list is for {rules.about.id}")
            )
    _deliver(writing.write_army(rules, [unit for _, units in found for unit in units]), output)


@army.command()
@click.argument("file", type=click.Path(path_type=Path))
@ruleset_option
@output_option
def scenario(file: Path, ruleset: str | None, output: Path | None) -> None:
    """Make a scenario from a list whose "side" column names two or more sides."""
    with blaming(file):
        listed = read_army(file.read_bytes(), ruleset)
        warn(file, listed.warnings)
        data = writing.scenario_of(listed, plain(file.stem)[:LONGEST_NAME])
        rulesets.read_scenario(data)
    _deliver(json.dumps(data, indent=2).encode() + b"\n", output)
