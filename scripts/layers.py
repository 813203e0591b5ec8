"""Checks the files given against docs/architecture.md: the order of the layers, and where GPU names may stand."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# Lowest first. A file belongs to the deepest of these folders that holds it.
LAYERS = [
    "checks/platform",
    "checks/model",
    "checks/source",
    "checks/solver",
    "checks/analysis",
    "checks/fixes",
    "checks",
    "tool/support",
    "tool/scan",
    "tool/project",
    "tool/frontend",
    "tool/engine",
    "tool/rewrite",
    "tool/baseline",
    "tool/report",
    "tool/plugin",
    "tool/lsp",
    "tool/cli",
]
# clang-tidy loads the plugin, so the program cannot use it.
LEAVES = {"tool/plugin"}
# These work on data that has outlived its parse.
WITHOUT_AST = {"checks/platform", "checks/model", "checks/source", "checks/solver", "tool/support", "tool/scan"}
# It is copied into other people's projects, so it stands alone.
RUNTIME = "runtime/"
MAY_NAME_A_PLATFORM = ("checks/platform/", "tool/frontend/headers/")

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
STRING_OR_OTHER = re.compile(r"""//.*|'(?:\\.|[^'\\])'|"((?:\\.|[^"\\])*)\"""")
PLATFORM_NAME = re.compile(r"(?i:cuda|cublas|cufft|nvcc|thrust|\bhip|rocm)|\bcub\b|\bcu[A-Z]|\.cuh?\b|__global__")
# The released names of checks and options begin with "cuda-", whatever the platform.
OWN_NAME = re.compile(r"\bcuda-[a-z-]+")


def layer_of(path: str) -> str | None:
    folder = PurePosixPath(path).parent
    # A new folder in checks/ has to be given its own place.
    if str(folder) == "checks":
        return "checks"
    return next((name for name in map(str, [folder, *folder.parents]) if name in LAYERS and name != "checks"), None)


def objection(file: str, included: str) -> str | None:
    own, other = layer_of(file), layer_of(included)
    if file.startswith(RUNTIME) and other:
        return f"{RUNTIME} includes nothing else of the project"
    # The built-in headers are read from a folder of their own, and not from the repository.
    if own and not file.startswith("tool/frontend/headers/") and ".." in PurePosixPath(included).parts:
        return "name it from the repository's root"
    if own in WITHOUT_AST and included.startswith(("clang/AST/", "clang/Sema/", "clang/Frontend/")):
        return f"{own}/ works without a parse"
    if not own or not other or own == other:
        return None
    if other in LEAVES:
        return f"nothing includes {other}/"
    return f"{own}/ lies below {other}/" if LAYERS.index(other) > LAYERS.index(own) else None


def platform_names(line: str) -> list[str]:
    return [text for text in STRING_OR_OTHER.findall(line) if PLATFORM_NAME.search(OWN_NAME.sub("", text))]


def problems(file: str) -> Iterator[str]:
    if file.startswith(("checks/", "tool/")) and not layer_of(file):
        yield f"{file}:1: error: its folder is in no layer; add it to scripts/layers.py and docs/architecture.md"
    checks_names = layer_of(file) and not file.startswith(MAY_NAME_A_PLATFORM)
    for number, line in enumerate(Path(file).read_text(errors="replace").splitlines(), 1):
        if match := INCLUDE.match(line):
            if reason := objection(file, match[1]):
                yield f"{file}:{number}: error: must not include {match[1]}: {reason}"
        elif checks_names:
            for text in platform_names(line):
                yield f'{file}:{number}: error: "{text}" names a GPU platform; take the name from checks/platform/'


def main() -> None:
    found = [problem for file in sys.argv[1:] for problem in problems(file)]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
