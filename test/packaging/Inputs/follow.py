"""Runs the commands in a page's console blocks, and requires the lines shown under each, in order.

`...` stands for any text. A command that shows no output must succeed.
"""

import re
import subprocess
import sys
from pathlib import Path

blocks = re.findall(r"^```console\n(.*?)^```", Path(sys.argv[1]).read_text(), re.MULTILINE | re.DOTALL)
assert blocks, "the page has no console block"
for step in re.split(r"^\$ ", "".join(blocks), flags=re.MULTILINE)[1:]:
    command, *shown = step.splitlines()
    result = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, text=True, check=False)
    print(f"$ {command}\n{result.stdout}")
    assert result.returncode in ((0, 1) if shown else (0,)), f"status {result.returncode}"
    printed = iter(result.stdout.splitlines())
    for line in shown:
        pattern = ".*".join(map(re.escape, line.split("...")))
        assert any(re.fullmatch(pattern, candidate) for candidate in printed), f"missing: {line}"
