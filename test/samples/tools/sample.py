"""Fixes, compiles and runs the programs in ../programs."""

import argparse
import re
import shlex
import shutil
import subprocess
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent.parent / "programs"
PLACE = re.compile(r"([\w-]+\.(?:cuh|cu|cpp|c|h)):(\d+)")


def fix(args):
    """Copies a program to WORK/before and, with every finding fixed, to WORK/after."""
    shutil.rmtree(args.work, ignore_errors=True)
    shutil.copytree(PROGRAMS / args.program, args.work / "before")
    shutil.copytree((args.fixed or PROGRAMS) / args.program, args.work / "after")
    if args.cutidy:
        subprocess.run([args.cutidy, "--fix", "--root=.", "."], cwd=args.work / "after", check=True)


def compile_program(args):
    """Builds FOLDER/program, by the same command before and after the fix."""
    for folder in args.folders:
        command = [*shlex.split(args.nvcc), "-g", "--no-device-link", "-o", "program"]
        command += sorted(path.name for path in folder.iterdir() if path.suffix in (".c", ".cpp", ".cu"))
        if (folder / "nvcc.options").exists():
            command += ["--options-file", "nvcc.options"]
        subprocess.run(command, cwd=folder, check=True)


def observe(args):
    """Runs FOLDER/program, then prints the statement that it blamed and its exit status."""
    done = subprocess.run([args.folder / "program", *args.arguments], capture_output=True, text=True, timeout=120)
    print(done.stdout + done.stderr, end="")
    if place := PLACE.search(done.stderr):
        lines = (args.folder / place[1]).read_text().splitlines()
        index = int(place[2]) - 1
        follows_launch = "_LAUNCH(" in lines[index] and "<<<" not in lines[index]
        print("blamed:", lines[index - follows_launch].strip())
    print("exit status:", done.returncode)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    def add_command(name, action):
        command = commands.add_parser(name, help=action.__doc__)
        command.set_defaults(action=action)
        return command

    command = add_command("fix", fix)
    fixer = command.add_mutually_exclusive_group(required=True)
    fixer.add_argument("--cutidy")
    fixer.add_argument("--fixed", type=Path, help="a folder of programs that are already fixed")
    command.add_argument("program")
    command.add_argument("work", type=Path)

    command = add_command("compile", compile_program)
    command.add_argument("nvcc")
    command.add_argument("folders", nargs="+", type=Path)

    command = add_command("observe", observe)
    command.add_argument("folder", type=Path)
    command.add_argument("arguments", nargs="*")

    args = parser.parse_args()
    args.action(args)


if __name__ == "__main__":
    main()
