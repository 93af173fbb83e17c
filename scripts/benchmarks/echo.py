"""The yardstick for orders: a bare WebSocket echo that makes one durable insert for each message."""

import asyncio
import json
import sqlite3
import sys
from pathlib import Path

from websockets.asyncio.server import ServerConnection, serve


async def main(folder: Path) -> None:
    database = sqlite3.connect(folder / "echo.sqlite3", isolation_level=None)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE seen (text);")

    async def echo(socket: ServerConnection) -> None:
        async for text in socket:
            database.execute("INSERT INTO seen VALUES (?)", (text,))
            await socket.send(json.dumps({"result": json.loads(text)["params"]}))

    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"http://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}/#token=none", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[-1])))
