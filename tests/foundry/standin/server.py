"""A stand-in for Foundry's server: it serves an installed module, keeps documents and relays its socket."""

import html
import io
import json
import mimetypes
import threading
import zipfile
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

HERE = Path(__file__).parent

# The part of Foundry's allow-list that a card might want.
TAGS = "a b details div em footer h3 h4 header i li ol p progress section small span strong summary ul"
ATTRIBUTES = {
    "*": "class id title style role hidden",
    "details": "open",
    "progress": "max value",
    "a": "href",
}


class Sanitiser(HTMLParser):
    """Like Foundry's, it decodes entities, so `&#91;` is no defence against enrichment."""

    def __init__(self, text):
        super().__init__()
        self.kept, self.dropped = "", []
        self.feed(text)
        self.close()

    def handle_starttag(self, tag, attrs):
        if tag not in TAGS.split():
            self.dropped.append(tag)
            return
        allowed = f"{ATTRIBUTES['*']} {ATTRIBUTES.get(tag, '')}".split()
        good = [(name, value) for name, value in attrs if name in allowed or name[:5] in ("data-", "aria-")]
        self.dropped += [name for name, value in attrs if (name, value) not in good]
        self.kept += (
            f"<{tag}" + "".join(f' {name}="{html.escape(value or "")}"' for name, value in good) + ">"
        )

    def handle_endtag(self, tag):
        self.kept += f"</{tag}>" if tag in TAGS.split() else ""

    def handle_data(self, data):
        self.kept += html.escape(data, quote=False)


def merge(base, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merge(base[key], value)
        else:
            base[key] = value


class FoundryServer:
    """`heard` has every frame sent to each user, and `writes` every change made to a document."""

    def __init__(self, module_zip, *, world, system="exalted2e", honours_recipients=True):
        with zipfile.ZipFile(io.BytesIO(module_zip)) as packed:
            self.manifest = json.loads(packed.read("module.json"))
            self._files = {f"/modules/{self.manifest['id']}/{n}": packed.read(n) for n in packed.namelist()}
        self._files |= {f"/standin/{path.name}": path.read_bytes() for path in HERE.glob("*.*")}
        self.world, self.system, self.honours_recipients = world, system, honours_recipients
        self.documents, self.heard, self.writes, self.faults = {}, {}, [], []
        self.answers_messages = True
        """False stores a new message but never answers, as when a reload comes between."""
        self._sockets, self._lock = {}, threading.RLock()
        self._server = serve(
            self._attend, "127.0.0.1", 0, process_request=self._page, max_size=None, compression=None
        )
        self.url = f"http://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()

    def file(self, path):
        """Its content type and bytes, or None."""
        kind = "text/javascript" if path.endswith(".mjs") else mimetypes.guess_type(path)[0]
        return (kind, self._files[path]) if path in self._files else None

    def greeting(self, user):
        """A socket's first frame: the whole world, whoever asks."""
        world = {"id": self.world, "title": self.world.title()}
        start = {"world": world, "system": self.system, "user": user, "manifest": self.manifest}
        return json.dumps({"event": "world", "values": [start | {"documents": self.documents}]})

    def _page(self, connection, request):
        path = urlsplit(request.path).path
        if path == "/socket":
            return None
        if (found := self.file(path)) is None:
            return connection.respond(404, path)
        return Response(200, "OK", Headers({"Content-Type": found[0], "Connection": "close"}), found[1])

    def _attend(self, socket):
        user = parse_qs(urlsplit(socket.request.path).query)["user"][0]
        with self._lock:
            self._sockets[socket] = user
            self.heard.setdefault(user, []).append(self.greeting(user))
            socket.send(self.heard[user][-1])
        with suppress(ConnectionClosed):
            for text in socket:
                with self._lock:
                    frame = json.loads(text)
                    (self._relay if "event" in frame else self._modify)(socket, user, frame)
        with self._lock:
            del self._sockets[socket]
            if user not in self._sockets.values():
                self._send(self._sockets, event="userConnected", values=[user, False])

    def _relay(self, socket, user, frame):
        if frame["event"] != f"module.{self.manifest['id']}" or not self.manifest.get("socket"):
            self.faults.append(f"Foundry would not relay {frame['event']}")
            return
        to = frame["options"].get("recipients") if self.honours_recipients else None
        sockets = [
            one for one, who in self._sockets.items() if (one is not socket if to is None else who in to)
        ]
        self._send(sockets, event=frame["event"], values=[frame["data"], user])

    def _modify(self, socket, user, frame):
        action, uuid, data = frame["action"], frame["uuid"], frame.get("data")
        if not self._permits(user, action, uuid):
            self._send([socket], answers=frame["id"], error=f"{user} lacks permission to {action} {uuid}")
            return
        if data and "content" in data:
            cleaned = Sanitiser(data["content"])
            data["content"] = cleaned.kept
            self.faults += [f"Foundry would strip {name} from a message" for name in cleaned.dropped]
        if action == "create" and uuid in self.documents:
            self.faults.append(f"{uuid} was created twice")
        if action == "delete":
            del self.documents[uuid]
        else:
            merge(self.documents.setdefault(uuid, {}), json.loads(json.dumps(data)))
        self.writes.append((action, uuid, data))
        self._send(self._sockets, event="changed", values=[action, uuid, data, user])
        if self.answers_messages or not uuid.startswith("ChatMessage."):
            self._send([socket], answers=frame["id"])

    def _permits(self, user, action, uuid):
        if self.documents[f"User.{user}"]["isGM"]:
            return True
        top = self.documents.get(".".join(uuid.split(".")[:2]), {})
        if uuid.startswith("ChatMessage."):
            return action == "create" or top.get("author") == user
        if ".Token." in uuid:
            top = self.documents.get(f"Actor.{self.documents.get(uuid, {}).get('actorId')}", {})
        return top.get("ownership", {}).get(user) == 3

    def _send(self, sockets, **frame):
        text = json.dumps(frame)
        for socket in list(sockets):
            self.heard.setdefault(self._sockets[socket], []).append(text)
            with suppress(ConnectionClosed):
                socket.send(text)
