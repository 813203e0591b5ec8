"""interruptions.py WHAT COMMAND...: disturbs a run, and checks what is left of it."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def wait_for(condition, what):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, what
        time.sleep(0.02)
    return value


def workers_of(run):
    """The live processes of the run's own session, but for the run itself."""
    workers = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            state, _, _, session = (entry / "stat").read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(session) == run.pid != int(entry.name) and state != "Z":
            workers.append(int(entry.name))
    return workers


def close_pipe(command):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    assert run.returncode == 1 and b"error" not in run.stderr, run


def kill_worker(command):
    run = subprocess.Popen(command, start_new_session=True)
    os.kill(wait_for(lambda: workers_of(run), "no worker started")[0], signal.SIGKILL)
    assert run.wait() == 2


def interrupt(command, number):
    before = sorted(Path().rglob("*"))
    # A test runner in the background ignores it, which a child would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.Popen(command, start_new_session=True, env=os.environ | {"TMPDIR": folder})
        wait_for(lambda: workers_of(run), "no worker started")
        run.send_signal(number)
        assert run.wait() == -number
        wait_for(lambda: not workers_of(run), "a worker lives on")
        assert not os.listdir(folder)
    assert sorted(Path().rglob("*")) == before


what, *words = sys.argv[1:]
if what == "closed-pipe":
    close_pipe(words)
elif what == "kill-worker":
    kill_worker(words)
else:
    interrupt(words, signal.Signals[what])
