"""Plays the editor's part towards `cutidy lsp`, for the benchmark and the tests."""

import json
import os
import select
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = Any
PATIENCE = float(os.environ.get("CUTIDY_LSP_PATIENCE", 120))


def apply_edits(text: str, edits: Sequence[Json]) -> str:
    lines = [line.encode("utf-16-le") for line in text.split("\n")]

    def offset(position: Json) -> int:
        return sum(len(line) + 2 for line in lines[: position["line"]]) + 2 * int(position["character"])

    units = text.encode("utf-16-le")
    for edit in sorted(edits, key=lambda edit: offset(edit["range"]["start"]))[::-1]:
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        units = units[:start] + edit["newText"].encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


class Client:
    """Files are named by their path from the workspace folder."""

    def __init__(self, folder: Path, command: Sequence[str] = ("cutidy", "lsp")) -> None:
        self.folder = folder.absolute()
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        assert self.server.stdin and self.server.stdout
        self.input, self.output = self.server.stdin, self.server.stdout
        self.unread = b""
        self.requests = 0
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.published: dict[str, Json] = {}
        self.received: list[Json] = []

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method: str, parameters: Json = None, **more: Json) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more}).encode())

    def read_more(self) -> None:
        if not select.select([self.output], [], [], PATIENCE)[0]:
            raise TimeoutError(f"the server is silent; its last message was {self.received[-1:]}")
        if not (data := os.read(self.output.fileno(), 1 << 16)):
            raise EOFError("the server has ended")
        self.unread += data

    def receive(self) -> Json:
        while b"\r\n\r\n" not in self.unread:
            self.read_more()
        header, self.unread = self.unread.split(b"\r\n\r\n", 1)
        length = int(header.removeprefix(b"Content-Length: "))
        while len(self.unread) < length:
            self.read_more()
        message, self.unread = json.loads(self.unread[:length]), self.unread[length:]
        self.received.append(message)
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        elif message.get("method") == "workspace/applyEdit":
            answer = self.answer_edit(message["params"])
            self.send(json.dumps({"jsonrpc": "2.0", "id": message["id"]} | answer).encode())
        return message

    def answer_edit(self, parameters: Json) -> Json:
        self.apply(parameters["edit"])
        return {"result": {"applied": True}}

    def request(self, method: str, parameters: Json = None) -> Json:
        """The whole response."""
        self.requests += 1
        self.notify(method, parameters, id=self.requests)
        while "method" in (message := self.receive()) or message["id"] != self.requests:
            pass
        return message

    def start(self) -> "Client":
        self.request("initialize", {"capabilities": {}, "rootUri": self.folder.as_uri()})
        self.notify("initialized", {})
        return self

    def stop(self) -> int:
        self.request("shutdown")
        self.notify("exit")
        return self.server.wait(PATIENCE)

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def document(self, name: str, **more: Json) -> Json:
        return {"textDocument": {"uri": self.uri(name), **more}}

    def open(self, name: str, text: str | None = None) -> None:
        self.texts[name] = (self.folder / name).read_bytes().decode() if text is None else text
        self.versions[name] = 1
        self.notify("textDocument/didOpen", self.document(name, languageId="cpp", version=1, text=self.texts[name]))

    def change(self, name: str, text: str) -> None:
        self.texts[name] = text
        self.versions[name] += 1
        changes = {"contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", self.document(name, version=self.versions[name]) | changes)

    def apply(self, edit: Json) -> None:
        names = {self.uri(name): name for name in self.texts}
        for uri, edits in edit["changes"].items():
            self.change(names[uri], apply_edits(self.texts[names[uri]], edits))

    def diagnostics(self, name: str, until: Callable[[Json], bool] = lambda _: True) -> Json:
        """Waits for those of the current text."""
        while True:
            latest = self.published.get(self.uri(name), {})
            if latest.get("version") == self.versions[name] and until(latest["diagnostics"]):
                return latest["diagnostics"]
            self.receive()

    def processes(self) -> list[int]:
        """The server and all below it, parents first."""
        parents = {}
        for status in Path("/proc").glob("[0-9]*/stat"):
            try:
                parents[int(status.parent.name)] = int(status.read_text().rpartition(")")[2].split()[1])
            except OSError:
                continue
        family = [self.server.pid]
        for parent in family:
            family += [child for child in parents if parents[child] == parent]
        return family
