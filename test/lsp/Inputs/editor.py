"""A project in the folder that the test is given, and an editor on it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from lsp_client import Client

CALL = "cuda-unchecked-call"
LAUNCH = "cuda-unchecked-launch"
folder = Path(sys.argv[1])


def write(name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode())


def write_database(commands, name="build/compile_commands.json"):
    entries = [{"directory": str(folder), "file": command.split()[-1], "command": command} for command in commands]
    write(name, json.dumps(entries))


def create(files):
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in files.items():
        write(name, text)


def equal(actual, expected):
    assert actual == expected, f"\n     got: {actual!r}\nexpected: {expected!r}"


def places(diagnostics):
    """Lines count from 1."""
    return [(found["range"]["start"]["line"] + 1, found.get("code")) for found in diagnostics]


def command_line(*arguments):
    result = subprocess.run(["cutidy", "--format=json", *arguments], cwd=folder, stdout=subprocess.PIPE, check=False)
    return json.loads(result.stdout)["findings"]


class Editor(Client):
    def __init__(self, *options):
        super().__init__(folder, ["cutidy", "lsp", *options])

    def replace(self, name, old, new):
        assert old in self.texts[name], old
        self.change(name, self.texts[name].replace(old, new, 1))

    def save(self, name, reason=1):
        self.notify("textDocument/willSave", self.document(name) | {"reason": reason})
        write(name, self.texts[name])
        self.notify("textDocument/didSave", self.document(name))

    def shows(self, name, *expected):
        """The first answer for the current text must be this."""
        equal(places(self.diagnostics(name)), list(expected))

    def comes_to_show(self, name, *expected):
        self.diagnostics(name, lambda found: places(found) == list(expected))

    def actions(self, name, line, **context):
        start = {"line": line - 1, "character": 0}
        asked = {"range": {"start": start, "end": start}, "context": {"diagnostics": [], **context}}
        return self.request("textDocument/codeAction", self.document(name) | asked)["result"]

    def perform(self, action):
        if "edit" in action:
            return self.apply(action["edit"])
        return self.request("workspace/executeCommand", action["command"])

    def choose(self, name, line, title):
        self.diagnostics(name)
        [action] = [action for action in self.actions(name, line) if title in action["title"]]
        return self.perform(action)
