import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from warcouncil import __version__
from warcouncil.cli.output import BadInputError, json_option, plain, print_json


@click.command()
@click.option("--zip", "zip_file", type=click.Path(path_type=Path), metavar="FILE", help="Write it as a zip.")
@click.option(
    "--install",
    "data_folder",
    type=click.Path(path_type=Path),
    metavar="FOUNDRY_DATA_DIR",
    help="Put it in Foundry's user data folder, in place of any earlier version.",
)
@json_option
def module(zip_file: Path | None, data_folder: Path | None, as_json: bool) -> None:
    """Get the Foundry VTT module."""
    # Imported here so that the other commands start quickly.
    from warcouncil.api import foundry_module

    def report(path: Path, advice: str) -> None:
        if as_json:
            print_json({"path": str(path), "version": __version__})
        else:
            click.echo(plain(f"The War Council module {__version__} is at {path}\n{advice}"))

    if zip_file is None and data_folder is None:
        raise BadInputError("Give --zip FILE or --install FOUNDRY_DATA_DIR.")
    try:
        if zip_file:
            zip_file.write_bytes(foundry_module.archive())
            report(zip_file, f"Unpack it as Data/modules/{foundry_module.MODULE_ID} where Foundry runs.")
        if data_folder:
            target = _modules_folder(data_folder.expanduser()) / foundry_module.MODULE_ID
            _install(foundry_module.files(), target)
            report(target, "Restart Foundry, then tick War Council under Game Settings, Manage Modules.")
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise BadInputError(
            f"{error.filename or zip_file or data_folder}: cannot be written: {cause}"
        ) from None


def _modules_folder(folder: Path) -> Path:
    """Takes the user data folder, its Data folder or Data/modules, since guides name all three."""
    for data in (folder / "Data", folder, folder.resolve().parent):
        if any((data / name).is_dir() for name in ("modules", "systems", "worlds")) and folder.is_dir():
            return data / "modules"
    if (folder / "Data").is_dir():
        return folder / "Data" / "modules"
    raise BadInputError(
        f"{folder}: is not Foundry's user data folder, which has a folder named Data in it. "
        "Foundry shows it under Configure, User Data Path."
    )


def _install(files: dict[str, bytes], target: Path) -> None:
    """An earlier version is removed only once the whole of the new one is on the disk."""
    if target.is_symlink():
        raise BadInputError(f"{target}: is a link to another folder. Remove the link first.")
    target.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        fresh = Path(scratch, target.name)
        for name, content in files.items():
            (fresh / name).parent.mkdir(parents=True, exist_ok=True)
            (fresh / name).write_bytes(content)
        if target.exists():
            shutil.rmtree(target)
        # Copied, not moved: on Windows a temporary folder's files keep its private permissions.
        shutil.copytree(fresh, target)
