"""Runs random programs under stridelab and under PyTorch, and compares what they print."""

import argparse
import os
import secrets
import shlex
import sys
from fnmatch import fnmatch
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "harness"))

from execution import Engine
from summary import judge, matching_share, print_coverage, print_failures
from templates import Op, read_ops, write_programs

NEEDED_MATCH = 0.995
NEEDED_EXACT = 0.95


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--reference", required=True, type=shlex.split, help="a Python with PyTorch and NumPy")
    add("--run", default="build/native/stridelab run", type=shlex.split, help="the command to test")
    add("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    add("--count", type=int, default=20_000, help="programs in all")
    add("--each", type=int, help="programs for each op, instead of --count")
    add("--family", nargs="+", default=["*"], help="names or patterns of files in families/")
    add("--op", nargs="+", default=["*"], help="names or patterns of ops")
    add("--show", type=int, default=20, help="how many groups of failures get an example")
    add("--kind", nargs="+", default=[], help="show only these kinds of failure")
    add("--close", action="store_true", help="show rounding differences instead of failures")
    add("--by-op", action="store_true", help="report coverage for each op, not each family")
    add("--cache", type=Path, default=Path("build/differential.sqlite"), help="PyTorch's answers")
    add("--jobs", type=int, default=os.cpu_count() or 1)
    return parser.parse_args()


def select_ops(families: list[str], names: list[str]) -> list[Op]:
    return [
        op
        for op in read_ops()
        if any(fnmatch(op.family, pattern) for pattern in families)
        and any(fnmatch(op.name, pattern) for pattern in names)
    ]


def main() -> int:
    arguments = parse_arguments()
    ops = select_ops(arguments.family, arguments.op)
    count = arguments.each * len(ops) if arguments.each else arguments.count
    if not ops or count < 1 or arguments.jobs < 1:
        raise SystemExit("nothing to run: check --family, --op, --count and --jobs")
    programs = write_programs(ops, arguments.seed, count)
    sources = [program.source for program in programs]
    print(f"{count} programs from seed {arguments.seed}", flush=True)

    ours = Engine(arguments.run, batch_size=40)
    ours.check_starts()
    one_thread = {"OMP_NUM_THREADS": "1"}
    without_simd = {"ATEN_CPU_CAPABILITY": "default"}
    expected, second_opinions = (
        Engine(arguments.reference, 5000, environment).run_cached(
            sources, arguments.jobs, arguments.cache
        )
        for environment in (one_thread, one_thread | without_simd)
    )
    outcomes = list(
        map(judge, programs, expected, second_opinions, ours.run(sources, arguments.jobs))
    )

    print_failures(outcomes, "close" if arguments.close else "fail", arguments.show, arguments.kind)
    print_coverage(outcomes, by_op=arguments.by_op)
    enough_match = matching_share(outcomes, ("exact", "close")) >= NEEDED_MATCH
    return 0 if enough_match and matching_share(outcomes, ("exact",)) >= NEEDED_EXACT else 1


if __name__ == "__main__":
    sys.exit(main())
