"""Finds a project's own error checks in its text, with no compiler and no help from cutidy.

Text is decoded as Latin-1, so that every byte survives and an offset counts bytes.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["call", "launch"]

LIBRARY = re.compile(
    r"(cu|cuda|cudnn|cudss|cupti|cutensor|nccl|npp[is]?|nv(rtc|JitLink|jpeg|jpeg2k|ml|vm|comp|tiff)|hip|hiprtc"
    r"|(cu|hip)(blas|fft|rand|sparse|solver))[A-Z]|roc(blas|fft|rand|sparse|solver)_"
)
RUNTIME = re.compile(r"(cuda|hip)[A-Z]")
GETTER = re.compile(r"(cuda|hip)(Get|PeekAt)LastError$")
NO_STATUS = re.compile(
    r"LastError|Get(Error|Status)(String|Name)|CreateChannelDesc|^cuC(add|sub|mul|div|abs|real|imag)"
)
#: What a launch check may call besides, and still be only a check.
HARMLESS = re.compile(r"Synchronize$|DeviceReset$|ThreadExit$|GetDevice$")
CHECK_NAME = re.compile(r"check|chk|err|assert|verify|safe|sync", re.IGNORECASE)
READER_NAME = re.compile(r"last_?(cuda|hip|gpu)?_?err|(launch|kernel)_?check|check_?(kernel_?)?launch", re.IGNORECASE)
KEYWORDS = {"if", "else", "for", "while", "do", "switch", "return", "throw", "delete", "sizeof", "void"}

NEWLINE = re.compile(r"\r\n?|\n")
TOKEN = re.compile(
    r"""(?P<space>[ \t\f\v]+|^\xef\xbb\xbf|\\[ \t]*(?:\r\n?|\n)|/\*.*?\*/|//(?:\\\r?\n|[^\r\n])*)
      | (?P<newline>[\r\n])
      | (?:u8|[uUL])?R"(?P<fence>[^\s()\\]*)\(.*?\)(?P=fence)"
      | "(?:\\\r\n|\\.|[^"\\\r\n])*" | '(?:\\.|[^'\\\r\n])*'
      | \d(?:'?\w|\.)* | \w+ | :: | .""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
#: What stands between a function's parameters and its body.
HEAD_END = re.compile(r"\)( (const|volatile|noexcept|override|final|mutable|try|&))*( - > .*)?$")


class Token(NamedTuple):
    text: str
    offset: int
    #: The number of conditional directives before it.
    region: int


class Definition(NamedTuple):
    name: str
    body: list[str]
    #: What stands before a function's name; None for a macro.
    result: str | None


def logical_lines(text: str) -> Iterator[list[re.Match[str]]]:
    line: list[re.Match[str]] = []
    for match in TOKEN.finditer(text):
        if not match["space"] and not match["newline"]:
            line.append(match)
        elif match["newline"] and line:
            yield line
            line = []
    if line:
        yield line


class Source:
    """A file's tokens without comments, directives and `#if 0`. A position is an index into `words`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.words: list[str] = []
        self.definitions: list[Definition] = []
        #: Takes each bracket to its counterpart.
        self.partner: dict[int, int] = {}
        #: The innermost directive that each region depends on, include guards aside.
        self.conditions = [""]
        self.line_starts = [0, *(match.end() for match in NEWLINE.finditer(text))]
        self.scan()
        self.functions = list(self.find_functions())

    def scan(self) -> None:
        brackets: list[int] = []
        # Each open #if has its directive, its state, and the brackets that were open at it. The state is "dead" or
        # "taken" if the condition is a constant, and "past" after a branch that was taken.
        branches: list[tuple[str, str, list[int]]] = []
        for line in logical_lines(self.text):
            words = [match[0] for match in line]
            dead = any(state in ("dead", "past") for _, state, _ in branches)
            if words[0] != "#":
                for match in () if dead else line:
                    self.add(match, brackets)
                continue
            name, operands = "".join(words[1:2]), words[2:]
            if name == "define" and operands and not dead:
                self.definitions.append(Definition(operands[0], operands[1:], None))
                if branches and branches[-1][0].split()[-2:] == ["#ifndef", operands[0]]:
                    branches[-1] = ("", *branches[-1][1:])
                    self.conditions[-1] = next((text for text, _, _ in reversed(branches) if text), "")
            directive = " ".join(self.text[line[0].start() : line[-1].end()].split())
            state = {"0": "dead", "false": "dead", "1": "taken", "true": "taken"}.get("".join(operands).strip("()"), "")
            if name in ("if", "ifdef", "ifndef"):
                branches.append((directive, state, brackets.copy()))
            elif name.startswith("el") and branches:
                before, previous, opened = branches.pop()
                # Each branch may open the same block in its own way.
                brackets[:] = opened
                state = "past" if previous in ("taken", "past") else state
                branches.append((f"#else of {before}" if name == "else" else directive, state, opened))
            elif name == "endif" and branches:
                branches.pop()
            else:
                continue
            self.conditions.append(next((text for text, _, _ in reversed(branches) if text), ""))

    def add(self, match: re.Match[str], brackets: list[int]) -> None:
        here, word = len(self.words), match[0]
        self.words.append(word)
        self.tokens.append(Token(word, match.start(), len(self.conditions) - 1))
        if word in ("(", "[", "{"):
            brackets.append(here)
        elif brackets and self.words[brackets[-1]] + word in ("()", "[]", "{}"):
            self.partner[here] = brackets.pop()
            self.partner[self.partner[here]] = here

    def find_functions(self) -> Iterator[range]:
        """Yields the outermost function bodies, so a lambda belongs to the function around it."""
        head = at = 0
        while at < len(self.words):
            if self.words[at] == "{" and at in self.partner:
                words = self.words[head:at]
                # A body that follows a brace is a constructor's, after its last initializer.
                if HEAD_END.search(" ".join(words)) or self.word(at - 1) == "}":
                    body = self.words[at : self.partner[at]]
                    name = words.index("(") - 1 if "(" in words else -1
                    if name >= 0:
                        self.definitions.append(Definition(words[name], body, " ".join(words[:name])))
                    yield range(at, self.partner[at])
                    at = self.partner[at]
            if self.words[at] in (";", "{", "}"):
                head = at + 1
            at += 1

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def line(self, at: int) -> int:
        return bisect_right(self.line_starts, self.tokens[at].offset)

    def offsets(self, span: range) -> slice:
        last = self.tokens[span[-1]]
        return slice(self.tokens[span.start].offset, last.offset + len(last.text))

    def quote(self, span: range) -> str:
        text = self.text[self.offsets(span)] if span else ""
        return " ".join(text.encode("latin-1").decode(errors="backslashreplace").split())

    def statement(self, at: int) -> range:
        """The simple statement around a position, without an `if (...)` or a label before it."""
        first = last = at
        while first and self.words[first - 1] not in (";", "{", "}", ":", "else", "do"):
            if self.words[first - 1] == ")" and self.words[first].isidentifier() and self.word(first - 2) != "void":
                break
            first = min(first - 1, self.partner.get(first - 1, first))
        while last < len(self.words) and self.words[last] not in (";", "}"):
            # Any other brace begins an initializer, as in kernel<<<dim3{x, y}, n>>>().
            if self.words[last] == "{" and self.word(last - 1) in (";", "{", "}", ")", ":", "else", "do", "try"):
                break
            last = max(last, self.partner.get(last, last)) + 1
        return range(first, last + (self.word(last) == ";"))

    def callee(self, at: int) -> int | None:
        """The position of the last name in the `a::b::c` that starts here."""
        at += self.word(at) == "::"
        while self.word(at + 1) == "::":
            at += 2
        return at if self.word(at).isidentifier() and self.word(at) not in KEYWORDS else None

    def after_call(self, name: int) -> int | None:
        at = name + 1
        if self.word(at) == "<":
            while self.word(at) not in ("(", ";", ""):
                at += 1
        return self.partner[at] + 1 if self.word(at) == "(" and at in self.partner else None

    def is_launch(self, at: int) -> bool:
        return self.words[at : at + 3] == ["<"] * 3 and self.word(at - 1) != "operator"

    def anchors(self, word: str) -> list[int]:
        """The places of a callee's name, or of `<<<`. Neither a removal nor a fix changes their number."""
        if word == "<":
            return [at for at, found in enumerate(self.words) if found == word and self.is_launch(at)]
        return [at for at, found in enumerate(self.words) if found == word]

    def after(self, at: int, function: range) -> Iterator[int]:
        """The rest of a function, without the `else` branches of the blocks around the position."""
        start = at
        while at < function.stop:
            yield at
            if self.words[at] == "}" and self.partner.get(at, at) < start:
                while self.word(at + 1) == "else":
                    at = self.statement(at + 2).stop - 1
                    if self.word(at) != ";" and self.word(at + 1) == "{":
                        at = self.partner.get(at + 1, at)
            at += 1


@dataclass(frozen=True)
class Check:
    kind: Kind
    source: Source
    function: range
    #: The position of the callee's name, or of the `<<<`.
    anchor: int
    #: The statement that is the check, and the part of it that the removal leaves.
    statement: range
    kept: range


class Finder:
    def __init__(self, sources: Iterable[Source]) -> None:
        self.definitions: dict[str, list[Definition]] = defaultdict(list)
        for source in sources:
            for definition in source.definitions:
                self.definitions[definition.name].append(definition)
        self.readers: dict[str, bool] = {}

    def is_gpu_call(self, name: str) -> bool:
        """Whether a name is that of a library's function with a status. A project may name its own in that style."""
        if not LIBRARY.match(name) or NO_STATUS.search(name) or self.is_reader(name):
            return False
        results = [found.result for found in self.definitions.get(name, []) if found.result is not None]
        return not results or any(re.search(r"error|status|result", result, re.IGNORECASE) for result in results)

    def is_reader(self, name: str) -> bool:
        """Whether a function or macro reads the last error, and does no GPU work of its own."""
        if name not in self.readers:
            # This also ends a recursion.
            self.readers[name] = bool(GETTER.match(name))
            if definitions := self.definitions.get(name):
                # Half are enough, since a check is often empty in one configuration.
                self.readers[name] |= 2 * sum(map(self.defines_reader, definitions)) >= len(definitions)
            elif not LIBRARY.match(name):
                self.readers[name] = bool(READER_NAME.search(name))
        return self.readers[name]

    def defines_reader(self, definition: Definition) -> bool:
        # Any function may end with a check, so one that is a check must also be named like one.
        if definition.result is not None and not CHECK_NAME.search(definition.name):
            return False
        body = definition.body
        return any(self.reads(body, at) for at in range(len(body))) and not self.works(body)

    def reads(self, words: list[str], at: int) -> bool:
        """Whether the word here reads the last error. A getter whose result is discarded only clears it."""
        word, rest = words[at], words[at + 1 : at + 4]
        if GETTER.match(word):
            bare = words[at - 1 : at] in ([";"], ["{"], ["}"]) or words[at - 2 : at] == ["void", ")"]
            return not (bare and rest == ["(", ")", ";"])
        return (rest[:1] == ["("] or word.isupper()) and self.is_reader(word)

    def works(self, words: list[str]) -> bool:
        """Whether the words launch a kernel, or call a library to do more than wait."""
        return "< < <" in " ".join(words) or any(
            after == "(" and self.is_gpu_call(word) and not HARMLESS.search(word) and not CHECK_NAME.search(word)
            for word, after in zip(words, words[1:], strict=False)
        )

    def checks(self, source: Source) -> Iterator[Check]:
        for function in source.functions:
            for at in function:
                if source.words[at] == "<" and source.is_launch(at):
                    check = self.launch_check(source, function, at)
                elif self.is_gpu_call(source.words[at]):
                    check = self.call_check(source, function, at)
                else:
                    continue
                # Across a directive, the text does not show what is compiled together.
                if check and len({source.tokens[each].region for each in (at, *check.statement)}) == 1:
                    yield check

    def call_check(self, source: Source, function: range, at: int) -> Check | None:
        statement = source.statement(at)
        name, end = source.callee(statement.start), source.after_call(at)
        if name is None or end is None or source.word(name + 1) != "(" or source.callee(name + 2) != at:
            return None
        if source.word(end) not in (",", ")") or source.words[source.after_call(name) or 0 : statement.stop] != [";"]:
            return None
        # A library's own function only consumes the value, as in cublasSetStream(cublasHandle(), stream).
        wrapper = source.words[name]
        if LIBRARY.match(wrapper) and not CHECK_NAME.search(wrapper) and wrapper not in self.definitions:
            return None
        return Check("call", source, function, at, statement, range(name + 2, end))

    def launch_check(self, source: Source, function: range, at: int) -> Check | None:
        launch = source.statement(at)
        name = source.callee(launch.stop)
        if source.words[launch.stop - 2 : launch.stop] != [")", ";"] or name is None:
            return None
        end = source.after_call(name) or name + 1
        statement, words = range(launch.stop, end + 1), source.words[launch.stop : end]
        if source.word(end) != ";" or GETTER.match(source.words[name]) or self.works(words):
            return None
        if not any(self.reads(source.words, each) for each in statement):
            return None
        return Check("launch", source, function, at, statement, range(0))

    def is_covered(self, check: Check) -> bool:
        """Whether the text shows that the error is still read without the check."""
        source, end = check.source, check.statement.stop
        later: Iterable[int] = source.after(end, check.function)
        if check.kind == "call":
            later = source.statement(end) if RUNTIME.match(source.words[check.anchor]) else ()
        return any(self.reads(source.words, at) for at in later)
