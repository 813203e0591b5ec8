"""The build backend (PEP 517) through which pip installs this repository.

It builds the program, unless it is given the setting `prebuilt`, as by the pre-commit hooks.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from cutidy_wheel import SOURCE, VERSION, WHEEL_NAME, pack_build, write_wheel


def take_local_wheel(folder: Path) -> bool:
    """Looks where pip's find-links setting points. On an index, the name could be someone else's."""
    # Without -I, the isolation of the build would hide pip.
    download = [sys.executable, "-I", "-m", "pip", "download", "--no-index", "--only-binary=:all:"]
    subprocess.run([*download, f"--dest={folder}", f"cutidy=={VERSION}"], check=False)
    return (folder / WHEEL_NAME).exists()


def take_released_wheel(folder: Path) -> bool:
    """Looks among the releases of the repository that this one was cloned from."""
    origin = subprocess.run(["git", "config", "remote.origin.url"], cwd=SOURCE, stdout=subprocess.PIPE, check=False)
    repository = origin.stdout.decode().strip().rstrip("/")
    if repository.endswith(".git"):
        repository = repository[: -len(".git")]
    try:
        address = f"{repository}/releases/download/v{VERSION}/{WHEEL_NAME}"
        with urllib.request.urlopen(address, timeout=60) as wheel:
            (folder / WHEEL_NAME).write_bytes(wheel.read())
    except (OSError, ValueError) as error:
        print(f"cutidy: no wheel of release {VERSION} could be fetched: {error}")
        return False
    return True


def leave_to_installed_program(folder: Path) -> bool:
    """With a wheel that installs nothing, the hooks run the cutidy on PATH."""
    if not shutil.which("cutidy"):
        return False
    write_wheel({}, folder)
    return True


def build_program(folder: Path) -> None:
    advice = "cutidy could not be built here. docs/install.md says what a build needs, and how to do without one."
    with tempfile.TemporaryDirectory() as build:
        try:
            subprocess.run(["cmake", "-S", str(SOURCE), "-B", build, "-G", "Ninja"], check=True)
            jobs = str(len(os.sched_getaffinity(0)))
            subprocess.run(["cmake", "--build", build, "-j", jobs, "--target", "cutidy", "cutidy-manual"], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{error}\n{advice}")
        pack_build(Path(build), folder)


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    folder = Path(wheel_directory)
    shortcuts = (take_local_wheel, take_released_wheel, leave_to_installed_program)
    if "prebuilt" not in (config_settings or {}) or not any(shortcut(folder) for shortcut in shortcuts):
        build_program(folder)
    return WHEEL_NAME


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    archive = Path(sdist_directory).resolve() / f"cutidy-{VERSION}.tar.gz"
    top = f"cutidy-{VERSION}/"
    info = f"--add-virtual-file={top}PKG-INFO:Metadata-Version: 2.2\nName: cutidy\nVersion: {VERSION}\n"
    subprocess.run(["git", "archive", f"--prefix={top}", info, f"--output={archive}", "HEAD"], cwd=SOURCE, check=True)
    return archive.name
