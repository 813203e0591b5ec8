"""Reads a SARIF report as a viewer would: sarif.py show|fix REPORT.

Fails on what the schema allows but GitHub's code scanning refuses.
"""

import json
import re
import sys
from pathlib import Path
from urllib.parse import unquote_to_bytes, urljoin, urlparse

action, report = sys.argv[1:]
log = json.loads(Path(report).read_bytes())
(run,) = log["runs"]
rules = run["tool"]["driver"]["rules"]


def path_of(artifact):
    base = run["originalUriBaseIds"][artifact["uriBaseId"]]["uri"]
    return Path(unquote_to_bytes(urlparse(urljoin(base, artifact["uri"])).path).decode(errors="surrogateescape"))


def read(path):
    return path.read_bytes().decode(errors="surrogateescape")


def span_of(text, region):
    def offset(line, column):
        start = [0, *(end.end() for end in re.finditer("\n", text))][line - 1]
        before = text[start:].encode("utf-16-le", "surrogatepass")[: 2 * (column - 1)]
        return start + len(before.decode("utf-16-le", "surrogatepass"))

    return slice(offset(region["startLine"], region["startColumn"]), offset(region["endLine"], region["endColumn"]))


def describe(location):
    place = location["physicalLocation"]
    text = read(path_of(place["artifactLocation"]))
    return f"{place['artifactLocation']['uri']}:{place['region']['startLine']} {text[span_of(text, place['region'])]!r}"


def check_limits():
    assert log["$schema"] and log["version"] == "2.1.0" and run["columnKind"] == "utf16CodeUnits"
    assert len(run["results"]) <= 25000
    for rule in rules:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1000 and 0 < len(rule["fullDescription"]["text"]) <= 1000
        assert rule["help"]["text"] and len(rule["properties"]["tags"]) <= 10
    prints = {result["partialFingerprints"]["cutidy/v1"] for result in run["results"]}
    assert len(prints) == len(run["results"])
    for result in run["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        assert len(result["locations"]) == 1 and len(result.get("relatedLocations", [])) <= 100


def show():
    for result in run["results"]:
        print(result["ruleId"], describe(result["locations"][0]), result["message"]["text"])
        for flow in result.get("codeFlows", []):
            for step in flow["threadFlows"][0]["locations"]:
                print("  step", describe(step["location"]))
    print("successful:", run["invocations"][0]["executionSuccessful"])


def fix():
    edits = {}
    for result in run["results"]:
        for change in (change for mend in result.get("fixes", []) for change in mend["artifactChanges"]):
            edits.setdefault(path_of(change["artifactLocation"]), []).extend(change["replacements"])
    for path, replacements in edits.items():
        text = read(path)
        spans = [(span_of(text, edit["deletedRegion"]), edit["insertedContent"]["text"]) for edit in replacements]
        for span, new in sorted(spans, key=lambda edit: edit[0].start)[::-1]:
            text = text[: span.start] + new + text[span.stop :]
        path.write_bytes(text.encode(errors="surrogateescape"))


check_limits()
{"show": show, "fix": fix}[action]()
