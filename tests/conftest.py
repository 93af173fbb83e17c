import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.paths import ROOT

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Server processes run this checkout's code, whatever is installed.
os.environ["PYTHONPATH"] = str(ROOT / "server")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run long soaks and repeated installs")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        for item in items:
            if item.get_closest_marker("full"):
                item.add_marker(pytest.mark.skip(reason="needs --full"))
