"""cutidy_wheel.py BUILD FOLDER: packs what a build installs, except the plugin, into a wheel in FOLDER."""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import platform
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
VERSION = (SOURCE / "version.txt").read_text().strip()
# A static program needs no C library. Older installers know only the second name.
PLATFORMS = [f"{linux}_{platform.machine()}" for linux in ("manylinux_2_17", "manylinux2014", "musllinux_1_1")]
WHEEL_NAME = f"cutidy-{VERSION}-py3-none-{'.'.join(PLATFORMS)}.whl"
INFO = f"cutidy-{VERSION}.dist-info"
LICENCES = ("LICENSE", "LICENSE.runtime", "NOTICES")


def metadata(licences: list[str]) -> str:
    fields = [
        "Metadata-Version: 2.4",
        "Name: cutidy",
        f"Version: {VERSION}",
        "Summary: Finds and fixes the places where a GPU error can be lost",
        "License-Expression: Apache-2.0 WITH LLVM-exception AND MIT-0",
        *(f"License-File: {name}" for name in licences),
        "Description-Content-Type: text/markdown",
    ]
    return "\n".join([*fields, "", (SOURCE / "README.md").read_text(encoding="utf-8")])


def record_of(members: dict[str, bytes]) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, data in members.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([f"{INFO}/RECORD", "", ""])
    return text.getvalue().encode()


def write_wheel(installed: dict[str, bytes], folder: Path) -> None:
    """The files are named by their paths below the prefix."""
    scripts, data = f"cutidy-{VERSION}.data/scripts/", f"cutidy-{VERSION}.data/data/"
    members = {
        path.replace("bin/", scripts, 1) if path.startswith("bin/") else data + path: contents
        for path, contents in installed.items()
    }
    licences = [name for name in LICENCES if f"share/doc/cutidy/{name}" in installed]
    for name in licences:
        members[f"{INFO}/licenses/{name}"] = installed[f"share/doc/cutidy/{name}"]
    members[f"{INFO}/METADATA"] = metadata(licences).encode()
    tags = "".join(f"Tag: py3-none-{name}\n" for name in PLATFORMS)
    members[f"{INFO}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: cutidy\nRoot-Is-Purelib: false\n{tags}".encode()
    members[f"{INFO}/RECORD"] = record_of(members)
    with zipfile.ZipFile(folder / WHEEL_NAME, "w") as wheel:
        for name, contents in members.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name.startswith(scripts) else 0o100644) << 16
            wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)


def pack_build(build: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as prefix:
        install = ["cmake", "--install", str(build), "--prefix", prefix, "--component", "program", "--strip"]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        files = sorted(filter(Path.is_file, Path(prefix).rglob("*")))
        write_wheel({str(path.relative_to(prefix)): path.read_bytes() for path in files}, folder)


if __name__ == "__main__":
    pack_build(Path(sys.argv[1]), Path(sys.argv[2]))
