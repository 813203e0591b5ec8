"""Configures the suite. docs/testing.md lists the substitutions and features."""

import atexit
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
source = tests.parent
build = Path(lit_config.params.get("build", source / "build")).resolve()


def scratch_folder():
    """Outside the repository, which cutidy would take for a test's project."""
    digest = hashlib.sha256(bytes(build)).hexdigest()[:8]
    folder = Path(tempfile.gettempdir()).resolve() / f"cutidy-test-{os.getuid()}-{digest}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        lit_config.fatal(f"{folder} belongs to another user; set TMPDIR")
    return folder


def find_toolkit():
    homes = [os.environ.get(name) for name in ("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX")]
    candidates = [f"{home}/bin/nvcc" for home in homes if home]
    candidates += ["nvcc", "/usr/local/cuda/bin/nvcc", "/opt/cuda/bin/nvcc", str(build / "cuda/bin/nvcc")]
    for nvcc in filter(None, map(shutil.which, candidates)):
        home = Path(nvcc).resolve().parent.parent
        # A wrapper script lies outside its toolkit.
        if (home / "include/cuda_runtime.h").exists() or any(home.glob("targets/*/include/cuda_runtime.h")):
            return home
    return lit_config.fatal("the tests need nvcc; scripts/test installs it")


def has_gpu():
    if not shutil.which("nvidia-smi"):
        return False
    return b"GPU " in subprocess.run(["nvidia-smi", "-L"], capture_output=True, check=False).stdout


toolkit = find_toolkit()
# conda keeps the headers and libraries under targets/ only.
target = next((path.parent for path in toolkit.glob("targets/*/include")), toolkit)
if (toolkit / "include/cuda_runtime.h").exists():
    target = toolkit
libraries = target / ("lib64" if (target / "lib64").exists() else "lib")
# conda's top folder has the headers of cuDNN and NCCL.
includes = " ".join(f"-isystem {home}/include" for home in dict.fromkeys([target, toolkit]))
scratch = scratch_folder()
cache = tempfile.mkdtemp(prefix="cache-", dir=scratch)
atexit.register(shutil.rmtree, cache, ignore_errors=True)
cmake_cache = (build / "CMakeCache.txt").read_text() if (build / "CMakeCache.txt").exists() else ""

config.name = "cutidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".hip", ".test"]
config.excludes = ["Inputs", "node_modules"]
config.test_source_root = str(tests)
config.test_exec_root = str(scratch)

# The nvcc on PATH may be another toolkit's, or what is left of one.
path = [build / "bin", toolkit / "bin", config.environment["PATH"], Path(sys.argv[0]).resolve().parent]
path += ["/usr/lib/llvm-22/bin", build / "tools/bin"]
config.environment.update(
    PATH=os.pathsep.join(map(str, path)),
    HOME=cache,
    XDG_CACHE_HOME=cache,
    LC_ALL="C.UTF-8",
    PYTHONDONTWRITEBYTECODE="1",
    GIT_CONFIG_NOSYSTEM="1",
    GIT_AUTHOR_NAME="test",
    GIT_AUTHOR_EMAIL="test@example.invalid",
    GIT_COMMITTER_NAME="test",
    GIT_COMMITTER_EMAIL="test@example.invalid",
)
if "CUTIDY_NO_SHORTCUTS" in os.environ:
    config.environment["CUTIDY_NO_SHORTCUTS"] = os.environ["CUTIDY_NO_SHORTCUTS"]
if toolkit != Path("/usr/local/cuda").resolve():
    config.environment["CUDA_HOME"] = str(toolkit)
if target != toolkit:
    config.environment["NVCC_APPEND_FLAGS"] = f"-isystem {toolkit}/include"

if re.search(r"^CUTIDY_(SANITIZE|FUZZ):BOOL=(ON|TRUE|1)$", cmake_cache, re.MULTILINE | re.IGNORECASE):
    config.available_features.add("sanitizers")
    # Status 1 would pass for findings. LLVM's allocators poison memory only in the half of their code that we compile.
    config.environment["ASAN_OPTIONS"] = "exitcode=70:allow_user_poisoning=0"
    config.environment["UBSAN_OPTIONS"] = "exitcode=70:print_stacktrace=1"

if "\nCUTIDY_STATIC:BOOL=ON\n" in cmake_cache:
    config.available_features.add("static")

config.available_features.add("gpu" if has_gpu() else "no-gpu")
for program in ("actionlint", "check-jsonschema", "nvim"):
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(program)
if Path("/usr/include/hip/hip_runtime.h").exists():
    config.available_features.add("hip")
if (build / "sarif-schema.json").exists():
    config.available_features.add("sarif-schema")

# This compiles the host's side of HIP code, with Debian's headers.
hipcc = "clang++-22 -x hip --cuda-host-only -nogpulib --rocm-path=/usr -D__AMDGCN_WAVEFRONT_SIZE=64"
harness = f"{tests}/harness/check.py --test %s --work %t.check --includes='{includes}' --hipcc='{hipcc}'"
# A name must come before the names that it begins with.
config.substitutions += [
    ("%check", f"{sys.executable} {harness}"),
    ("%cutidy", f"{build}/bin/cutidy"),
    ("%exits", f"sh {tests}/harness/exits.sh"),
    ("%plugin", f"{build}/lib/cutidy-plugin.so"),
    ("%python", sys.executable),
    ("%nvcc", f"{toolkit}/bin/nvcc"),
    ("%hipcc", hipcc),
    ("%cxx", f"g++ {includes}"),
    ("%cc", f"gcc {includes}"),
    ("%cuda_include", f"{target}/include"),
    ("%cuda_lib", str(libraries)),
    ("%cuda", str(toolkit)),
    ("%runtime", f"{source}/runtime/include"),
    ("%root", str(source)),
    ("%build", str(build)),
]
