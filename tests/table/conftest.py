import pytest
from playwright.sync_api import expect

from tests.table.driving import DESKTOP

PATIENCE_MS = 30_000


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. The test fails on any console error or alert."""
    contexts, faults = [], []
    expect.set_options(timeout=PATIENCE_MS)

    def open_page(link, size=DESKTOP, tolerate=None, **options):
        def logged(message):
            if message.type == "error" and not (tolerate and tolerate in message.text):
                faults.append(message.text)

        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda alert: (faults.append(f"alert: {alert.message}"), alert.dismiss()))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def staged(server):
    """Makes a battle through the protocol, for tests that begin in the middle of one."""
    gm = server.connect()

    class Staged:
        def __init__(self, example=None, steps=0, **scenario):
            made = gm.call("battle.create", seed="table", **({"example": example} if example else scenario))
            self.id, self.gm = made["battle"], gm
            self.link = f"{server.link}&battle={self.id}"
            self.seats = {side: f"{server.url}#token={token}" for side, token in made["seats"].items()}
            for _ in range(steps):
                self.advance()

        def advance(self):
            return gm.change("battle.advance", self.id)

        def view(self):
            return gm.call("battle.get", battle=self.id)["view"]

        def scenario(self):
            return gm.call("battle.setup", battle=self.id)["scenario"]

    yield Staged
    gm.close()
