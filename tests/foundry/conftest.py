import urllib.request

import pytest

from tests.foundry.world import World


@pytest.fixture(scope="session")
def module_zip(server):
    with urllib.request.urlopen(f"{server.url}foundry/war-council.zip") as download:
        return download.read()


@pytest.fixture
def make_world(browser, server, module_zip):
    """The module runs from the zip that the server offers. No browser may meet a fault."""
    worlds = []

    def make(war_council=server, **options):
        worlds.append(World(browser, war_council, module_zip, **options))
        return worlds[-1]

    yield make
    for world in worlds:
        world.stop()
    assert [fault for world in worlds for fault in world.faults] == []


@pytest.fixture
def world(make_world):
    return make_world()
