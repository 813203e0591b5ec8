"""Lets lit run the GoogleTest program, as a suite inside the main one."""

from pathlib import Path

import lit.formats

build = Path(lit_config.params.get("build", Path(__file__).resolve().parents[2] / "build")).resolve()

config.name = "cutidy-unit"
config.test_source_root = config.test_exec_root = str(build / "unit")
config.test_format = lit.formats.GoogleTest(".", "-tests")
# LLVM's allocators poison memory only in the half of their code that we compile.
config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"
