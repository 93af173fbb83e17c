"""The other tests mean something only if the stand-in is as unforgiving as Foundry."""

import pytest
from playwright.sync_api import Error, expect


def test_it_shares_enriches_strips_and_refuses_as_foundry_does(world):
    gm, ann = world.join("gm"), world.join("ann")
    content = "&#91;[1d6]] <svg></svg> <b>Midnight</b>"
    gm.page.evaluate("content => ChatMessage.create({ content, whisper: ['gm'] }).then(() => null)", content)
    expect(gm.chat.locator("a.content-link")).to_be_visible()
    world.until(lambda: "Midnight" in ann.page.evaluate("game.messages.map((one) => one.content).join()"))
    expect(ann.chat).to_be_empty()
    with pytest.raises(Error, match="lacks permission"):
        ann.document("Scene.field", "update", {"name": "Mine"})
    with pytest.raises(Error, match="does not model"):
        gm.page.evaluate("game.combats")
    assert world.faults == [
        "Foundry would strip svg from a message",
        "The stand-in does not model game.combats",
    ]
    world.faults.clear()
