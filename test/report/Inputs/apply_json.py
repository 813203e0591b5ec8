"""Applies the edits of the JSON report on standard input, as docs/reports.md defines them."""

import json
import sys
from pathlib import Path

for finding in reversed(json.load(sys.stdin)["findings"]):
    path = Path(finding["file"])
    text = bytearray(path.read_bytes())
    for edit in reversed(finding["fix"]["edits"]):
        text[edit["offset"] : edit["offset"] + edit["length"]] = edit["text"].encode()
    path.write_bytes(text)
