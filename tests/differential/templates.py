"""Reads the tables in families/ and turns a template into programs. README.md has the syntax."""

import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

from case import Case
from placeholders import PLACEHOLDERS

FAMILIES = Path(__file__).parent / "families"
OPERAND_NAMES = ("x", "y", "z", "w")


@dataclass(frozen=True)
class Op:
    family: str
    name: str
    spelling: str
    templates: list[str]
    macros: dict[str, str]


@dataclass(frozen=True)
class Program:
    op: Op
    source: str


def read_family(path: Path) -> list[Op]:
    ops: dict[str, Op] = {}
    macros: dict[str, str] = {}
    for line in re.sub(r"\n +", " ", path.read_text()).splitlines():
        if not line or line.startswith("#"):
            continue
        names, template = line.split(" :: ")
        if names.startswith("@"):
            macros[names[1:]] = template
            continue
        for entry in names.split():
            name, _, spelling = entry.partition("=")
            op = ops.setdefault(name, Op(path.stem, name, spelling or name, [], macros))
            op.templates.append(template)
    return list(ops.values())


def read_ops() -> list[Op]:
    return [op for path in sorted(FAMILIES.glob("*.txt")) for op in read_family(path)]


def split_outside_braces(text: str, separator: str) -> list[str]:
    parts, depth = [""], 0
    for character in text:
        depth += (character == "{") - (character == "}")
        if character == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return parts


def closing_brace(text: str, start: int) -> int:
    depth = 0
    for position in range(start, len(text)):
        depth += (text[position] == "{") - (text[position] == "}")
        if depth == 0:
            return position
    raise ValueError(f"unclosed brace in {text!r}")


def fill_in(content: str, op: Op, case: Case) -> str:
    """The text for what stands between one pair of braces."""
    choices = split_outside_braces(content, "|")
    if len(choices) > 1:
        return expand(case.rng.choice(choices), op, case)
    name, *words = expand(content, op, case).split()
    if name == "op":
        return op.spelling
    if name == "def":  # defines an operand and leaves no text
        case.operand(words[0], set(words[1:]))
        return ""
    if name in OPERAND_NAMES:
        return case.operand(name, set(words))
    if name in op.macros:
        return expand(op.macros[name], op, case)
    return str(PLACEHOLDERS[name](case, words))


def expand(template: str, op: Op, case: Case) -> str:
    text = ""
    while (start := template.find("{")) >= 0:
        end = closing_brace(template, start)
        text += template[:start] + fill_in(template[start + 1 : end], op, case)
        template = template[end + 1 :]
    return text + template


def write_program(op: Op, rng: Random) -> Program:
    case = Case(rng, numpy=op.family.startswith("numpy"))
    text = expand(rng.choice(op.templates), op, case)
    *statements, result = filter(None, (statement.strip() for statement in text.split(";")))
    shown = ", ".join([result, *(f"{name}={name}" for name in case.operands)])
    source = "\n".join([*case.lines, *statements, f"report({shown})"])
    return Program(op, f"np = numpy()\n{source}" if "np." in source else source)


def write_programs(ops: list[Op], seed: int, count: int) -> list[Program]:
    """Takes the ops in turn. An op's programs depend on the seed alone, whatever is selected."""
    programs = []
    for number in range(count):
        turn, op = number // len(ops), ops[number % len(ops)]
        programs.append(write_program(op, Random(f"{seed} {op.family} {op.name} {turn}")))
    return programs
