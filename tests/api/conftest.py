from types import SimpleNamespace

import pytest

from tests.support.battles import QUICK


@pytest.fixture
def gm(server):
    client = server.connect()
    yield client
    client.close()


@pytest.fixture
def game(server, gm):
    """A quick battle: its id, and a side's id and token for `one` and `other`."""
    made = gm.call("battle.create", example=QUICK, seed="a seed")
    (one, one_token), (other, other_token) = made["seats"].items()
    return SimpleNamespace(
        id=made["battle"], one=one, other=other, one_token=one_token, other_token=other_token
    )
