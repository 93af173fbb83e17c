from pathlib import Path

import click

from warcouncil import rulesets
from warcouncil.cli.army import is_spreadsheet, ruleset_option
from warcouncil.cli.import_ import characters_in
from warcouncil.cli.output import json_option, plain, print_json
from warcouncil.core import engine, gate
from warcouncil.core.context import Context
from warcouncil.core.errors import MalformedError, Problem, UserError, did_you_mean
from warcouncil.core.ruleset import AnyRuleset
from warcouncil.core.scenario import Sheet
from warcouncil.sheets.actors import system_of
from warcouncil.sheets.lists.reading import read_army
from warcouncil.sheets.packs import records_in


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@ruleset_option
@json_option
def validate(files: tuple[Path, ...], ruleset: str | None, as_json: bool) -> None:
    """Check scenarios, unit sheets, army lists and actors, and report every problem."""
    failed = False
    for path in files:
        holds, warnings, problems = None, list[str](), tuple[Problem, ...]()
        try:
            holds, warnings = _check(path, ruleset)
        except MalformedError as error:
            problems = error.problems
        except UserError as error:
            problems = (Problem("", str(error)),)
        except OSError as error:
            problems = (Problem("", f"cannot be read: {(error.strerror or str(error)).lower()}"),)
        failed = failed or bool(problems)
        for problem in problems:
            click.echo(plain(f"{path}: {problem}"), err=True)
        if as_json:
            faults = [problem._asdict() for problem in problems]
            print_json({"file": str(path), "valid": not problems, "problems": faults, "warnings": warnings})
        elif holds:
            click.echo(plain("\n  Warning: ".join([f"{path}: {holds}, no problems", *warnings])))
    if failed:
        raise click.exceptions.Exit(2)


def _check(path: Path, ruleset: str | None) -> tuple[str, list[str]]:
    """What the file holds, and its warnings."""
    data = path.read_bytes()
    if is_spreadsheet(path, data):
        army = read_army(data, ruleset)
        warnings = _warnings(rulesets.get(army.ruleset), [unit.sheet for unit in army.units])
        return f"an army list of {len(army.units)}", [*army.warnings, *warnings]
    records = [record for _, record in records_in(data)]
    if len(records) != 1 or _is_actor(records[0]):
        characters = list(characters_in(data, None, None))
        if not characters:
            raise MalformedError(Problem("", "holds no actors"))
        warnings = [f"{one.name}: {line}" for one in characters for line in one.warnings]
        return f"{len(characters)} actor{'s' * (len(characters) != 1)}", warnings
    document = gate.parse(data)
    keys = list(document) if isinstance(document, dict) else []
    if "ruleset" not in keys and (typos := [key for key in keys if did_you_mean(key, ["ruleset"])]):
        raise MalformedError(Problem(typos[0][:80], 'is not a known field (did you mean "ruleset"?)'))
    if "sides" in keys or ("name" not in keys and any(did_you_mean(key, ["sides", "title"]) for key in keys)):
        rules, scenario = rulesets.read_scenario(document)
        engine.start(rules, scenario)
        return "a scenario", _warnings(rules, [unit.sheet for side in scenario.sides for unit in side.units])
    rules, sheet = rulesets.read_sheet(document)
    return "a unit sheet", _warnings(rules, [sheet])


def _is_actor(record: object) -> bool:
    if not isinstance(record, dict) or "ruleset" in record:
        return False
    return bool(record.keys() & {"system", "data", "traits"} or system_of(record))


def _warnings(rules: AnyRuleset, sheets: list[Sheet]) -> list[str]:
    return list(dict.fromkeys(line for sheet in sheets for line in rules.derive(sheet, Context()).warnings))
