import asyncio
import json
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

from tests.support.battles import QUICK
from tests.support.server import RpcError, Server, server_with_limits
from warcouncil.api import limits
from warcouncil.api.outbox import Outbox


def test_a_message_past_the_limit_closes_only_that_connection(server, gm):
    other = server.connect()
    with pytest.raises(ConnectionClosed):
        other.socket.send("x" * (limits.LARGEST_MESSAGE + 1))
        other.receive()
    assert gm.call("ruleset.list")


def test_endless_fragments_are_cut_off(server):
    client = server.connect()
    with pytest.raises(ConnectionClosed):
        client.socket.send(" " for _ in range(limits.MOST_FRAGMENTS + 2))
        client.receive()


def test_little_is_read_from_a_client_with_no_token(server):
    client = server.stranger()
    with pytest.raises(ConnectionClosed):
        client.socket.send("x" * (limits.BYTES_BEFORE_AUTH * 2))
        client.receive()


def test_compression_is_not_agreed_to(server):
    assert not server.stranger(compression="deflate").socket.protocol.extensions


def test_a_client_that_shows_no_token_is_shut_out(tmp_path):
    with Server(tmp_path / "data", program=server_with_limits(SECONDS_TO_AUTHENTICATE=0.2)) as server:
        with pytest.raises(ConnectionClosed, match="No token came"):
            server.stranger().receive()
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as silent:
            assert silent.recv(1) == b""


def test_connections_and_a_seats_requests_are_capped(tmp_path):
    low = server_with_limits(
        MOST_CONNECTIONS=5, MOST_CONNECTIONS_A_SEAT=1, SEAT_REQUEST_BURST=3, SEAT_REQUESTS_A_SECOND=0
    )
    with Server(tmp_path / "data", program=low) as server:
        gm = server.connect()
        token = next(iter(gm.call("battle.create", example=QUICK)["seats"].values()))
        player = server.connect(token)
        with pytest.raises(RpcError, match=r"limit.*requests a second"):
            for _ in range(4):
                player.call("ruleset.list")
        with pytest.raises(RpcError, match=r"limit.*already open"):
            server.connect(token)
        with pytest.raises(ConnectionClosed, match="1013"):
            for _ in range(5):
                server.connect()
        assert gm.call("battle.list")["battles"]


def test_a_seats_share_of_time_is_counted_over_all_its_connections(tmp_path):
    with Server(
        tmp_path / "data", program=server_with_limits(SEAT_SHARE=1e-9, SEAT_BURST_SECONDS=0)
    ) as server:
        gm = server.connect()
        one, other = gm.call("battle.create", example=QUICK)["seats"].values()
        server.connect(one).call("ruleset.list")
        with pytest.raises(RpcError, match=r"limit.*great deal"):
            server.connect(one).call("ruleset.list")
        assert server.connect(other).call("ruleset.list") == gm.call("ruleset.list")


def deaf_watcher(server, token, battle):
    """A socket that asks to watch a battle, and never reads again."""
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    deaf.connect(("127.0.0.1", server.port))
    protocol = ClientProtocol(parse_uri(server.ws))
    protocol.send_request(protocol.connect())
    deaf.sendall(b"".join(protocol.data_to_send()))
    while not protocol.events_received():
        protocol.receive_data(deaf.recv(4096))
    for method, params in (("auth", {"token": token}), ("battle.watch", {"battle": battle})):
        protocol.send_text(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
        )
    deaf.sendall(b"".join(protocol.data_to_send()))
    return deaf


@pytest.mark.parametrize(
    "limit", [{"LARGEST_OUTBOX": 100_000}, {"SECONDS_STALLED": 0.1}], ids=["outbox", "stall"]
)
def test_a_client_that_stops_reading_is_dropped_while_play_goes_on(tmp_path, limit):
    with Server(tmp_path / "data", program=server_with_limits(**limit)) as server:
        gm = server.connect(checked=False)
        made = gm.call("battle.create", example=QUICK)
        battle = made["battle"]
        with deaf_watcher(server, next(iter(made["seats"].values())), battle):
            while not gm.call("seat.list", battle=battle)["seats"][0]["online"]:
                pass
            for _ in range(3000):
                gm.change("battle.advance", battle)
                gm.change("battle.rewind", battle, to=0)
                if not gm.call("seat.list", battle=battle)["seats"][0]["online"]:
                    break
            else:
                pytest.fail("it was never dropped")


def test_a_catch_up_is_read_only_as_fast_as_it_is_sent():
    made, sent = [], []

    async def send(frame):
        sent.append((frame, len(made)))

    async def scenario():
        outbox = Outbox(overflow=pytest.fail)
        outbox.put(made.append(n) or str(n) for n in range(3))
        outbox.put("live")
        writer = asyncio.create_task(outbox.write(send))
        await outbox.emptied.wait()
        writer.cancel()

    asyncio.run(scenario())
    assert sent == [("0", 1), ("1", 2), ("2", 3), ("live", 3)]
