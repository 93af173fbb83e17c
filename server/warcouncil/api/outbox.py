"""One client's frames, waiting to be written. Nothing that adds to it ever waits for that client."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator

from warcouncil.api import limits


class Outbox:
    def __init__(self, overflow: Callable[[], None]) -> None:
        self._overflow = overflow
        self._waiting: deque[str | Iterator[str]] = deque()
        self._size = 0
        self._filled = asyncio.Event()
        self.emptied = asyncio.Event()
        self.emptied.set()

    def put(self, frames: str | Iterator[str]) -> None:
        """An iterator is read only as fast as the client reads, so a long catch-up takes no room."""
        if self._size > limits.LARGEST_OUTBOX:
            self._overflow()
            return
        self._size += len(frames) if isinstance(frames, str) else 0
        self._waiting.append(frames)
        self.emptied.clear()
        self._filled.set()

    async def write(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Runs until it is cancelled or `send` fails."""
        while True:
            await self._filled.wait()
            while self._waiting:
                frames = self._waiting.popleft()
                if isinstance(frames, str):
                    self._size -= len(frames)
                    await send(frames)
                    continue
                for frame in frames:
                    await send(frame)
                    await asyncio.sleep(0)
            self._filled.clear()
            self.emptied.set()
