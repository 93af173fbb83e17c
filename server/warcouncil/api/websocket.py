"""The ASGI shell round one WebSocket: a reader, a writer and the time allowed to show a token."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias

from warcouncil.api import limits
from warcouncil.api.dispatch import Dispatcher, log
from warcouncil.api.guard import Guard
from warcouncil.api.hub import Hub
from warcouncil.api.outbox import Outbox

Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

UNAUTHORIZED = 4401
"""The close code for a missing, wrong or revoked token. Reconnecting with it will not help."""
TRY_LATER = 1013


class Connection:
    def __init__(self, hub: Hub, guard: Guard, receive: Receive, send: Send) -> None:
        self._hub, self._guard, self._receive, self._send = hub, guard, receive, send
        self._outbox = Outbox(overflow=guard.abort)
        self._dispatcher = Dispatcher(hub, self._outbox, self._shut)
        self._shut_because: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def _shut(self, reason: str) -> None:
        if not self._shut_because.done():
            self._shut_because.set_result(reason)

    async def run(self) -> None:
        await self._receive()
        await self._send({"type": "websocket.accept"})
        if len(self._guard.connections) > limits.MOST_CONNECTIONS:
            await self._close(TRY_LATER, f"The server has {limits.MOST_CONNECTIONS} connections already.")
            return
        tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        try:
            ends: list[asyncio.Future[Any]] = [*tasks, self._shut_because]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            if self._dispatcher.client:
                self._hub.leave(self._dispatcher.client)
        if self._shut_because.done():
            await self._close(UNAUTHORIZED, self._shut_because.result())

    async def _close(self, code: int, reason: str) -> None:
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.close", "code": code, "reason": reason})

    async def _write(self) -> None:
        try:
            await self._outbox.write(lambda text: self._send({"type": "websocket.send", "text": text}))
        except (OSError, RuntimeError):
            pass  # The client has gone.
        except Exception:
            log.exception("A connection failed")

    async def _read(self) -> None:
        try:
            if not await asyncio.wait_for(self._serve_one(), limits.SECONDS_TO_AUTHENTICATE):
                return
        except TimeoutError:
            self._shut("No token came in time.")
        if self._dispatcher.client is None:
            self._shut("A good token must come first.")
            return
        while await self._serve_one():
            pass

    async def _serve_one(self) -> bool:
        message = await self._receive()
        if message["type"] != "websocket.receive" or self._shut_because.done():
            return False
        self._dispatcher.receive(message.get("text") or message.get("bytes") or "")
        self._guard.trusted = self._dispatcher.client is not None
        # A client gets no further ahead than it reads, and the others get a turn.
        await asyncio.sleep(0)
        await self._outbox.emptied.wait()
        return True
