"""Battles as they are kept: revisions, seats, rewinding and the SQLite store."""
