"""Runs a --fix in this folder, and changes a file once that is ready to write."""

import fcntl
import os
import subprocess
import sys
import time
from pathlib import Path

folder = os.open(".", os.O_RDONLY)
fcntl.flock(folder, fcntl.LOCK_EX)
run = subprocess.Popen(sys.argv[2:])


def is_waiting():
    rows = [line.split() for line in Path("/proc/locks").read_text().splitlines()]
    return any("->" in row and str(run.pid) in row for row in rows)


while not is_waiting():
    if run.poll() is not None:
        sys.exit("the run did not wait for its turn")
    time.sleep(0.02)
with Path(sys.argv[1]).open("a") as source:
    source.write("// saved meanwhile\n")
os.close(folder)
run.wait()
