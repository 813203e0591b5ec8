"""Runs a command on a terminal, and prints what it shows as `cat -v` would."""

import contextlib
import os
import pty
import subprocess
import sys

screen, line = pty.openpty()
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=line, stderr=line)
os.close(line)
shown = b""
with contextlib.suppress(OSError):
    while chunk := os.read(screen, 4096):
        shown += chunk
child.wait()
print(shown.decode().replace("\r\n", "\n").replace("\r", "^M").replace("\x1b", "^["))
