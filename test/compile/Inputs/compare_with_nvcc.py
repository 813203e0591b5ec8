"""Holds cutidy's reading of a command line against nvcc's own."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from commands import translate

NVCC = sys.argv[1]
OPTION = re.compile(r"^(--[\w-]+)( <.*?>\S*| \S*\|\S*)? +\((-[\w-]+)\)", re.MULTILINE)
VALUES = {"--std": "c++17", "--x": "cu", "--optimize": "2", "--options-file": "empty.rsp"}
# Each is tried on a .cu file and on a .cpp file.
WITH_MACROS = [
    "",
    "-rdc=true",
    "--relocatable-device-code false",
    "-dc",
    "-dlto -dc",
    "-ewp",
    "-G",
    "--extended-lambda",
    "--expt-extended-lambda --expt-relaxed-constexpr",
    "--default-stream per-thread",
    "-default-stream=legacy",
    "-allow-unsupported-compiler",
    "--use_fast_math -lineinfo -g -O3",
    "-arch=sm_90a",
    "-arch=all",
    "-arch all-major",
    "-gencode arch=compute_90,code=sm_90 --generate-code=arch=compute_80,code=[compute_80,sm_86]",
    "-x cu",
    "-DONE=1,TWO -D THREE --define-macro=FOUR=4",
    "-Xcompiler -DONE,-DTWO=2 --compiler-options=-DTHREE",
]


def nvcc(*arguments):
    done = subprocess.run([NVCC, *arguments], capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


def macros(words):
    return {name.removesuffix("=1") for name in re.findall(r" -D ?(\S+)", " ".join(words))}


def compare_options():
    Path("empty.rsp").touch()
    options = OPTION.findall(nvcc("--help"))
    commands = []
    for long, takes_value, short in options:
        value = VALUES.get(long, "1")
        forms = [f" {value}", f"={value}"] if takes_value else [""]
        commands += [f"{NVCC} {name}{form} -DKEPT -c FILE" for name in (long, short) for form in forms]
    translated, remarks = translate(commands)
    for command, arguments in zip(commands, translated, strict=True):
        if "-DKEPT" not in arguments:
            print("swallows the next option:", command)
    print(remarks, end="")
    print(len(options), "options compared")


def compare_macros(suffix):
    translated, _ = translate([f"{NVCC} {options} -c FILE" for options in WITH_MACROS], suffix)
    for options, arguments in zip(WITH_MACROS, translated, strict=True):
        steps = nvcc("--dryrun", *shlex.split(options), "-c", arguments[-1]).splitlines()
        host = next(step for step in steps if "-D__NVCC__" in step and "-D__CUDA_ARCH__" not in step)
        if difference := macros(shlex.split(host)) ^ macros(arguments):
            print(f"macros differ for {options} on {suffix}:", *sorted(difference))
    print(len(translated), "commands compared for", suffix)


compare_options()
compare_macros(".cu")
compare_macros(".cpp")
