"""Checks that the includes of the files given point from higher layers to lower ones."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Lowest first. A file belongs to the first layer whose folder holds it.
LAYERS = [
    "checks/facts/",
    "checks/analysis/",
    "checks/fixes/",
    "checks/",
    "tool/compile/",
    "tool/config/",
    "tool/engine/",
    "tool/report/",
    "tool/lsp/",
    "tool/",
]
# Copied into other people's projects, so it stands alone.
RUNTIME = "runtime/"
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def layer_of(path: str) -> int | None:
    return next((rank for rank, folder in enumerate(LAYERS) if path.startswith(folder)), None)


def objection(file: str, included: str) -> str | None:
    own, other = layer_of(file), layer_of(included)
    if own is not None and ".." in Path(included).parts:
        return "name it from the repository's root"
    if other is None:
        return None
    if file.startswith(RUNTIME):
        return f"{RUNTIME} includes nothing else of the project"
    if own is not None and other > own:
        return f"{LAYERS[own]} lies below {LAYERS[other]}"
    return None


def problems(file: str) -> Iterator[str]:
    for number, line in enumerate(Path(file).read_text(errors="replace").splitlines(), 1):
        if (match := INCLUDE.match(line)) and (reason := objection(file, match[1])):
            yield f"{file}:{number}: error: must not include {match[1]}: {reason}"


def main() -> None:
    found = [problem for file in sys.argv[1:] for problem in problems(file)]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
