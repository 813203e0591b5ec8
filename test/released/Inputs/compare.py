"""Compares today's JSON report, on standard input, with what a release wrote.

    compare.py report OLD      a script that reads OLD can read today's, and finds the same findings in it
    compare.py accepted OLD    today's was made with a baseline of OLD's findings, and that accepts them all

The checks that OLD has no finding of are taken to be newer, and their findings are passed over.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

IDENTITY = ("file", "line", "column", "length", "check", "callee", "function", "fingerprint")


def identity(finding):
    return " ".join(str(finding.get(name)) for name in IDENTITY)


def values_by_path(report):
    """The elements of an array share a path, such as .findings[].fix."""
    values = defaultdict(list)

    def visit(path, value):
        values[path].append(value)
        if isinstance(value, dict):
            for name, member in value.items():
                visit(f"{path}.{name}", member)
        elif isinstance(value, list):
            for element in value:
                visit(f"{path}[]", element)

    visit("", report)
    return values


def changed_members(old, new):
    old, new = values_by_path(old), values_by_path(new)
    for path, values in old.items():
        for kind in set(map(type, new[path])) - set(map(type, values)):
            yield f"{path} is now of type {kind.__name__}"
        before, now = ([value for value in side if isinstance(value, dict)] for side in (values, new[path]))
        for name in sorted(set().union(*before)):
            present = [name in value for value in now]
            if not any(present):
                yield f"{path}.{name} is gone"
            elif not all(present) and all(name in value for value in before):
                yield f"{path}.{name} is now optional"


def changed_report(old, new):
    if new["version"] != old["version"]:
        yield f"the version is now {new['version']}"
    yield from changed_members(old, new)
    before, now = (Counter(map(identity, report["findings"])) for report in (old, new))
    yield from (f"missing: {finding}" for finding in before - now)
    yield from (f"unexpected: {finding}" for finding in now - before)
    fixable = {identity(finding) for finding in new["findings"] if finding.get("fix")}
    for finding in old["findings"]:
        if finding["fix"] and identity(finding) in now.keys() - fixable:
            yield f"no longer fixable: {identity(finding)}"


def not_accepted(old, new):
    yield from (f"not accepted: {identity(finding)}" for finding in new["findings"])
    known, stale = new["summary"]["known"], new["summary"]["stale_baseline_entries"]
    if known < len(old["findings"]):
        yield f"{known} of {len(old['findings'])} findings are known"
    if stale:
        yield f"stale entries: {stale}"


def main():
    compare = {"report": changed_report, "accepted": not_accepted}[sys.argv[1]]
    old, new = json.loads(Path(sys.argv[2]).read_text()), json.load(sys.stdin)
    checks = {finding["check"] for finding in old["findings"]}
    new["findings"] = [finding for finding in new["findings"] if finding["check"] in checks]
    sys.exit("\n".join(f"error: {problem}" for problem in compare(old, new)) or 0)


if __name__ == "__main__":
    main()
