"""The data folder: the database, the GM's token, and the lock that keeps a second server out."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from warcouncil.battles.backups import Backups
from warcouncil.battles.database import Database
from warcouncil.battles.seating import new_token
from warcouncil.core.errors import StorageError


class FolderInUseError(StorageError):
    """Another server has this data folder."""


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or platformdirs.user_data_path("warcouncil", appauthor=False)
        self.backups = Backups(self.path / "backups")
        with self._explaining():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def database(self) -> Database:
        path = self.path / "battles.sqlite3"
        with self._explaining():
            # It holds seat tokens and secret orders. SQLite gives its side files the same mode.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        return Database(path, before_migrating=self.backups.take)

    def gm_token(self) -> str:
        """Made at first start and kept, so that the GM's link goes on working."""
        path = self.path / "gm-token"
        with self._explaining():
            if path.exists() and (token := path.read_text(encoding="utf-8", errors="replace").strip()):
                return token
            token = new_token()
            with os.fdopen(os.open(path, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600), "w") as file:
                file.write(token + "\n")
                file.flush()
                os.fsync(file.fileno())
            return token

    @contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's file lock works on every platform, and goes with the process however that ends."""
        path = self.path / "server.lock"
        with self._explaining():
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        with closing(sqlite3.connect(path, isolation_level=None, timeout=0.5)) as lock:
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
            except sqlite3.Error as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise StorageError(f"Cannot lock the data folder {self.path}: {error}.") from None
                raise FolderInUseError(
                    f"Another War Council is already running on {self.path}. Use that one, stop it, "
                    "or give this one a folder of its own with --data."
                ) from None
            yield

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(
                f"Cannot use the data folder {self.path}: {(error.strerror or str(error)).lower()}. "
                "Make it writable, or choose another with --data."
            ) from None
