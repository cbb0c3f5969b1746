"""Sorts failures by kind and prints the report."""

import difflib
import re
import textwrap
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import zip_longest

from compare import verdict
from execution import STOPPED
from templates import Program

LEFT_OUT = "left out"
LINE_KINDS = {"layout": "layout", "alias:": "aliasing", "warning": "warning"}


@dataclass(frozen=True)
class Outcome:
    program: Program
    expected: str
    actual: str
    verdict: str  # exact, close, fail or LEFT_OUT


def judge(program: Program, expected: str, second_opinion: str, actual: str) -> Outcome:
    is_unsettled = STOPPED in expected or verdict(expected, second_opinion) == "fail"
    return Outcome(
        program, expected, actual, LEFT_OUT if is_unsettled else verdict(expected, actual)
    )


def printed_items(output: str) -> list[str]:
    return re.split(r"\n(?![\n ])", output)


def error_kind(expected: str, actual: str) -> str:
    if expected and actual:
        return "error wording"
    return "missing error" if expected else "unexpected error"


def failure_kind(outcome: Outcome) -> str:
    if STOPPED in outcome.actual:
        return "not supported" if "not supported" in outcome.actual else "crash"
    (expected, _, error), (actual, _, our_error) = (
        output.partition("!! ") for output in (outcome.expected, outcome.actual)
    )
    if error != our_error:
        return error_kind(error, our_error)
    subject = "value"
    for want, got in zip_longest(printed_items(expected), printed_items(actual), fillvalue=""):
        subject = "gradient" if want == "backward" else subject
        if verdict(want, got) != "fail":
            continue
        for start, kind in LINE_KINDS.items():
            if want.startswith(start) or got.startswith(start):
                return kind
        graphs = [re.findall(r"grad_fn=<\w+>|requires_grad=True", item) for item in (want, got)]
        return "grad_fn" if graphs[0] != graphs[1] else subject
    return "last digits"


def describe(outcome: Outcome) -> str:
    lines = difflib.unified_diff(
        outcome.expected.splitlines(), outcome.actual.splitlines(), n=0, lineterm=""
    )
    changes = [line for line in list(lines)[2:] if not line.startswith("@@")]
    shown = [*[c for c in changes if c[0] == "-"][:5], *[c for c in changes if c[0] == "+"][:5]]
    return textwrap.indent("\n".join([outcome.program.source, *shown]), "    ")


def print_failures(outcomes: list[Outcome], wanted: str, most: int, kinds: list[str]) -> None:
    groups: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if outcome.verdict == wanted:
            op = outcome.program.op
            groups[f"{op.family}/{op.name}", failure_kind(outcome)].append(outcome)
    chosen = [item for item in groups.items() if not kinds or item[0][1] in kinds]
    for (name, kind), group in sorted(chosen, key=lambda item: -len(item[1]))[:most]:
        print(f"{name}: {kind} ({len(group)})")
        print(describe(min(group, key=lambda outcome: len(outcome.program.source))))


def matching_share(outcomes: list[Outcome], verdicts: tuple[str, ...]) -> float:
    counted = [outcome for outcome in outcomes if outcome.verdict != LEFT_OUT]
    return sum(outcome.verdict in verdicts for outcome in counted) / max(len(counted), 1)


def print_row(label: str, outcomes: list[Outcome]) -> None:
    tally = Counter(outcome.verdict for outcome in outcomes)
    ops = len({(outcome.program.op.family, outcome.program.op.name) for outcome in outcomes})
    invalid = sum("!! " in outcome.expected for outcome in outcomes) / len(outcomes)
    print(
        f"{label:<40}{ops:>5}{len(outcomes):>10}{invalid:>9.0%}{tally[LEFT_OUT]:>10}"
        f"{tally['fail']:>8}{matching_share(outcomes, ('exact', 'close')):>9.2%}"
        f"{matching_share(outcomes, ('exact',)):>9.2%}"
    )


def print_coverage(outcomes: list[Outcome], *, by_op: bool) -> None:
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        op = outcome.program.op
        groups[f"{op.family}/{op.name}" if by_op else op.family].append(outcome)
    print(f"\n{'':<40}  ops  programs  invalid  left out  failed    match    exact")
    for label, group in groups.items():
        print_row(label, group)
    print_row("all", outcomes)
    kinds = Counter(failure_kind(outcome) for outcome in outcomes if outcome.verdict == "fail")
    if kinds:
        print("failures:", ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()))
