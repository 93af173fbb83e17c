"""The server's side of posting each card once, in one world."""

import uuid

import pytest

from tests.support.battles import QUICK, finish
from tests.support.server import RpcError
from warcouncil import content, rulesets


def join(server, world=None):
    client = server.connect()
    client.world = world or uuid.uuid4().hex
    client.held = client.call("vtt.join", id=client.world, title="A world", version="1")["held"]
    return client


def claimed_battle(gm):
    battle = gm.call("battle.create", example=QUICK, seed="lease")["battle"]
    gm.call("vtt.claim", battle=battle)
    return battle


def pending(gm, battle):
    return gm.call("chat.pending", battle=battle)["postings"]


def test_one_connection_in_a_world_has_the_lease_until_it_goes(server):
    first = join(server)
    second, elsewhere = join(server, first.world), join(server)
    assert (first.held, second.held, elsewhere.held) == (True, False, True)
    battle = claimed_battle(first)
    with pytest.raises(RpcError, match="lease"):
        pending(second, battle)
    first.close()
    assert second.notice("vtt.lease") == {"held": True}
    assert pending(second, battle) == []


def test_the_status_lists_a_world_only_while_it_is_connected(server):
    gm = join(server)
    join(server, gm.world).call("vtt.leave")
    assert [world["id"] for world in gm.call("vtt.status")["worlds"]].count(gm.world) == 1
    gm.call("vtt.leave")
    assert gm.world not in [world["id"] for world in gm.call("vtt.status")["worlds"]]


def test_every_public_card_is_offered_in_order_until_it_is_posted(server):
    gm = join(server)
    battle = claimed_battle(gm)
    public, posted = [card for card in finish(gm, battle) if card["public"]], []
    while postings := pending(gm, battle):
        assert pending(gm, battle) == postings
        posted.append(postings[0]["card"])
        gm.call("chat.posted", battle=battle, revision=postings[0]["revision"])
    assert posted == public != []


def test_what_was_posted_is_remembered_through_a_crash(own_server):
    gm = join(own_server, "home")
    battle = claimed_battle(gm)
    first, second = (gm.change("battle.advance", battle)["revision"] for _ in range(2))
    gm.call("chat.posted", battle=battle, revision=first)
    own_server.kill()
    own_server.start()
    assert [posting["revision"] for posting in pending(join(own_server, "home"), battle)] == [second]


def test_a_draft_and_a_rehearsal_post_nothing(server):
    gm = join(server)
    battle = claimed_battle(gm)
    unit = gm.call("battle.get", battle=battle)["view"]["units"][0]["id"]
    stat = next(iter(rulesets.get(content.scenario(QUICK)["ruleset"]).about.stats))
    fog = {"name": "Fog", "changes": [{"stat": stat, "mode": "add", "amount": 1}]}
    assert gm.change("battle.command", battle, command={"type": "effect", "on": [unit], "effect": fog})[
        "cards"
    ]
    rehearsal = gm.call("battle.duplicate", battle=battle)["battle"]
    gm.call("vtt.claim", battle=rehearsal)
    assert finish(gm, rehearsal)
    assert pending(gm, battle) == pending(gm, rehearsal) == []


def test_a_started_battle_stays_in_its_world_unless_it_is_taken(server):
    home, away = join(server), join(server)
    battle = claimed_battle(home)
    home.call("chat.posted", battle=battle, revision=home.change("battle.advance", battle)["revision"])
    assert not away.call("vtt.claim", battle=battle)["here"]
    assert away.call("vtt.battles")["battles"] == []
    with pytest.raises(RpcError, match="not in this world"):
        pending(away, battle)
    assert away.call("vtt.claim", battle=battle, take=True)["here"]
    latest = away.change("battle.advance", battle)["revision"]
    assert [posting["revision"] for posting in pending(away, battle)] == [latest]


def test_a_battle_played_on_the_servers_page_posts_to_the_only_world_from_then_on(own_server):
    page = own_server.connect()
    battle = page.call("battle.create", example=QUICK, seed="lease")["battle"]
    page.change("battle.advance", battle)
    gm = join(own_server)
    latest = page.change("battle.advance", battle)["revision"]
    assert gm.notice("vtt.changed") == {"battle": battle}
    assert [posting["revision"] for posting in pending(gm, battle)] == [latest]
