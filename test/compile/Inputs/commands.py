"""Prints how cutidy translates each command on standard input, one on a line."""

import json
import subprocess
import sys
from pathlib import Path


def translate(commands, suffix=".cu"):
    """The arguments for each command, and what --verbose says. FILE stands for a source."""
    entries = []
    for number, command in enumerate(commands):
        name = f"unit{number:04}{suffix}"
        Path(name).touch()
        entries.append({"directory": str(Path.cwd()), "file": name, "command": command.replace("FILE", name)})
    Path("commands.json").write_text(json.dumps(entries))
    done = subprocess.run(
        ["cutidy", "compdb", "--verbose", "-p", "commands.json"], capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(done.stderr)
    return [entry["arguments"] for entry in json.loads(done.stdout)], done.stderr


if __name__ == "__main__":
    translated, remarks = translate(sys.stdin.read().splitlines(), *sys.argv[1:])
    for arguments in translated:
        print(" ".join(word.replace(str(Path.cwd()), ".") for word in arguments if not word.startswith("-W")))
    print(remarks)
