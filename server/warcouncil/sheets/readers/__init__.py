"""One reader for each game system whose actors are known."""
