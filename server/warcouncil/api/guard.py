"""uvicorn's protocols, with the caps that they lack and a way to drop a client at once."""

from asyncio import TimerHandle, Transport

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

from warcouncil.api import limits


class HttpGuard(H11Protocol):
    """Drops a client that connects and never finishes asking for anything."""

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(limits.SECONDS_TO_AUTHENTICATE, self._drop_if_idle)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _drop_if_idle(self) -> None:
        if self not in self.connections:
            return  # It has become a WebSocket.
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
        else:
            self._deadline = self.loop.call_later(limits.SECONDS_TO_AUTHENTICATE, self._drop_if_idle)


class Guard(WebSocketsSansIOProtocol):
    """The application finds it at `scope["state"]["guard"]`."""

    trusted = False
    """Set once the client has shown a good token."""
    _received = 0
    _stall: TimerHandle | None = None

    def abort(self) -> None:
        """Unlike closing, this does not wait for the client to read what is buffered."""
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if not self.trusted and self._received > limits.BYTES_BEFORE_AUTH:
            self.abort()
        else:
            super().data_received(data)

    def handle_connect(self, event: Request) -> None:
        self.app_state = {**self.app_state, "guard": self}
        super().handle_connect(event)

    def handle_cont(self, event: Frame) -> None:
        if len(self.frames) >= limits.MOST_FRAGMENTS:
            self.abort()
        else:
            super().handle_cont(event)

    def handle_ping(self) -> None:
        if self.transport.get_write_buffer_size() > 2 * limits.LARGEST_OUTBOX:
            self.abort()
        elif not self.transport.is_closing():
            super().handle_ping()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_for_stall(None)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watching()
        super().connection_lost(exc)

    def _watch_for_stall(self, before: int | None) -> None:
        waiting = self.transport.get_write_buffer_size()
        if before is not None and waiting >= before:
            self.abort()
        else:
            self._stall = self.loop.call_later(limits.SECONDS_STALLED, self._watch_for_stall, waiting)

    def _stop_watching(self) -> None:
        if self._stall:
            self._stall.cancel()
