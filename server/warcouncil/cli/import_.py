from pathlib import Path

import click

from warcouncil.cli.output import blaming, json_option, plain, print_json
from warcouncil.core import gate
from warcouncil.sheets.actors import read_actor


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--system", metavar="ID", help="The game system, when it cannot be detected.")
@json_option
def import_(files: tuple[Path, ...], system: str | None, as_json: bool) -> None:
    """Read actors exported from Foundry."""
    for path in files:
        with blaming(path):
            character = read_actor(gate.parse(path.read_bytes()), system=system)
        if as_json:
            print_json(character)
        else:
            click.echo(plain(f"{character.name}: {character.traits}"))
