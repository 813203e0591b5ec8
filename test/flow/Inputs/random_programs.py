"""Writes random programs, and marks the launches whose error some execution loses.

    random_programs.py FOLDER SEED COUNT

The marks come from running each program on every outcome of its unknown conditions. A run follows
one launch at a time: it is untracked, pending, or erased by a clear.
"""

import itertools
import random
import sys
from pathlib import Path

FILES = 2
FLAGS = "ab"
PRELUDE = """\
#include <cstdlib>
static __global__ void step() {}
bool unknown();
#define CHECK(call) do { if ((call) != cudaSuccess) std::abort(); } while (0)
"""
TEXT = {
    "launch": "step<<<1, 1>>>();",
    "check": "CHECK(cudaGetLastError());",
    "peek": "CHECK(cudaPeekAtLastError());",
    "clear": "cudaGetLastError();",
    "synchronize": "CHECK(cudaDeviceSynchronize());",
    "stop": "if (unknown()) std::exit(0);",
    "return": "return;",
    "break": "break;",
    "continue": "continue;",
}


class Statement:
    def __init__(self, kind, operand=None, blocks=()):
        self.kind, self.operand, self.blocks = kind, operand, blocks


def make_block(rng, function, functions, depth=0, in_loop=False):
    block = []
    for _ in range(rng.randint(1, 5 - depth)):
        weights = {"launch": 4, "check": 4, "peek": 1, "clear": 1, "synchronize": 1, "stop": 1, "call": 4, "set": 1}
        if depth < 3:
            weights |= {"if": 4, "while": 1, "do": 1}
        kind = rng.choices(list(weights), list(weights.values()))[0]

        def inner(loops=in_loop):
            return make_block(rng, function, functions, depth + 1, loops)

        if kind == "call":
            callee = rng.randrange(1, functions)
            call = Statement(kind, callee)
            # Recursion is conditional, so that every function can return.
            block.append(call if callee > function else Statement("if", None, ([call], [])))
        elif kind == "set":
            block.append(Statement(kind, (rng.choice(FLAGS), rng.choice([True, False, None]))))
        elif kind == "if":
            then = inner()
            if rng.random() < 0.3:
                then.append(Statement(rng.choice(["return", "break", "continue"] if in_loop else ["return"])))
            test = rng.choice([None, (rng.choice(FLAGS), rng.random() < 0.7)])
            block.append(Statement(kind, test, (then, inner() if rng.random() < 0.4 else [])))
        else:
            block.append(Statement(kind, None, (inner(True),) if kind in ("while", "do") else ()))
    return block


class Runs:
    """A state is the values of the flags, and None or (launch, is_erased)."""

    def __init__(self, bodies):
        self.bodies = bodies
        self.results = {(0, None): set()}
        before = None
        while before != self.results:
            before = {call: set(errors) for call, errors in self.results.items()}
            for function, error in before:
                starts = {(flags, error) for flags in itertools.product([False, True], repeat=len(FLAGS))}
                ends = self.run(bodies[function], starts)
                self.results[function, error] |= {left for _, left in ends["next"] | ends["return"]}
        self.lost = {error[0] for error in self.results[0, None] if error}
        self.called = {function for function, _ in self.results}

    def run(self, block, states):
        ends = {"return": set(), "break": set(), "continue": set()}
        for statement in block:
            if statement.kind in ends:
                ends[statement.kind] |= states
                states = set()
            elif statement.kind == "if":
                states = self.branch(statement, states, ends)
            elif statement.blocks:
                states = self.loop(statement, states, ends)
            else:
                states = {after for state in states for after in self.step(statement, *state)}
        return ends | {"next": states}

    def branch(self, statement, states, ends):
        after = set()
        for holds, block in zip([True, False], statement.blocks, strict=True):
            taken = states
            if statement.operand:
                flag, wanted = statement.operand
                taken = {state for state in states if (state[0][FLAGS.index(flag)] == wanted) == holds}
            result = self.run(block, taken)
            after |= result.pop("next")
            for way, leaving in result.items():
                ends[way] |= leaving
        return after

    def loop(self, statement, states, ends):
        after = set(states) if statement.kind == "while" else set()
        seen = set()
        while states := states - seen:
            seen |= states
            result = self.run(statement.blocks[0], states)
            ends["return"] |= result["return"]
            states = result["next"] | result["continue"]
            after |= states | result["break"]
        return after

    def step(self, statement, flags, error):
        if statement.kind == "launch" and not error:
            return [(flags, None), (flags, (statement, False))]
        if statement.kind in ("check", "peek") and error and not error[1]:
            return []
        if statement.kind == "clear" and error:
            return [(flags, (error[0], True))]
        if statement.kind == "call":
            return [(flags, left) for left in self.results.setdefault((statement.operand, error), set())]
        if statement.kind == "set":
            flag, value = statement.operand
            index = FLAGS.index(flag)
            values = [False, True] if value is None else [value]
            return [((*flags[:index], one, *flags[index + 1 :]), error) for one in values]
        return [(flags, error)]


def lines_of(block, lost):
    for statement in block:
        kind, operand = statement.kind, statement.operand
        if kind == "call":
            yield f"f{operand}(unknown(), unknown());"
        elif kind == "set":
            yield f"{operand[0]} = {'unknown()' if operand[1] is None else str(operand[1]).lower()};"
        elif kind == "if":
            yield f"if ({'!' * (not operand[1]) + operand[0] if operand else 'unknown()'}) {{"
            yield from lines_of(statement.blocks[0], lost)
            yield "} else {"
            yield from lines_of(statement.blocks[1], lost)
            yield "}"
        elif statement.blocks:
            yield "while (unknown()) {" if kind == "while" else "do {"
            yield from lines_of(statement.blocks[0], lost)
            yield "}" if kind == "while" else "} while (unknown());"
        else:
            yield TEXT[kind] + (" // finding: cuda-unchecked-launch" if statement in lost else "")


def main():
    folder, rng, count = Path(sys.argv[1]), random.Random(int(sys.argv[2])), int(sys.argv[3])
    files = [[PRELUDE] for _ in range(FILES)]
    for program in range(count):
        functions = rng.randint(2, 5)
        bodies = [make_block(rng, function, functions) for function in range(functions)]
        runs = Runs(bodies)
        for lines in files:
            lines += [f"namespace p{program} {{", *(f"void f{index}(bool, bool);" for index in range(functions))]
        for index in sorted(runs.called):
            rng.choice(files).extend([f"void f{index}(bool a, bool b) {{", *lines_of(bodies[index], runs.lost), "}"])
        for lines in files:
            lines.append("}")

    folder.mkdir(parents=True, exist_ok=True)
    for index, lines in enumerate(files):
        (folder / f"part{index}.cu").write_text("\n".join(lines) + "\n")
    launches = [line for lines in files for line in lines if "<<<" in line]
    lost = sum("finding" in line for line in launches)
    print(f"{lost} of {len(launches)} launches can lose their error")
    if not 0.2 < lost / len(launches) < 0.8:
        sys.exit("too few of one kind to test anything")


if __name__ == "__main__":
    main()
