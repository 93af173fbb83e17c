import json

import click
from rich.table import Table

from warcouncil import content
from warcouncil.cli.output import console, json_option, print_json


@click.command()
@click.argument("example", required=False)
@json_option
def examples(example: str | None, as_json: bool) -> None:
    """List the example battles, or print one as a scenario file to start from."""
    if example is not None:
        click.echo(json.dumps(content.scenario(example), indent=None if as_json else 2))
    elif as_json:
        for one in content.examples():
            print_json(one)
    else:
        table = Table("Id", "Rule set", "Title", box=None)
        for one in content.examples():
            table.add_row(one.id, one.ruleset, one.title)
        console().print(table)
