"""The differential tests' own machinery, which needs neither PyTorch nor a build."""

import ast
import sys
import unittest
import warnings
from pathlib import Path

TESTS = Path(__file__).parents[1]
sys.path += [str(TESTS / "differential"), str(TESTS / "harness")]

from execution import END, STOPPED, Engine  # noqa: E402
from summary import LEFT_OUT, failure_kind, judge  # noqa: E402
from templates import read_ops, write_programs  # noqa: E402

# Stands in for an engine: it echoes each program, and dies at one that says "crash".
ECHO = f"""
import re, sys
for source in re.findall(r"def program\\(\\):\\n +(.*)", open(sys.argv[1]).read()):
    if source == "crash":
        sys.exit("it broke (line 3)")
    print(source, {END!r}, sep="\\n", end="")
"""


class DifferentialTest(unittest.TestCase):
    def test_every_template_writes_valid_python(self):
        ops = read_ops()
        with warnings.catch_warnings(action="ignore"):
            for program in write_programs(ops, seed=1, count=10 * len(ops)):
                last = ast.parse(program.source).body[-1]
                self.assertEqual(last.value.func.id, "report")

    def test_programs_depend_on_the_seed_and_not_on_the_selection(self):
        ops = read_ops()[:20]
        together = write_programs(ops, seed=1, count=100)
        self.assertEqual(together[3::20], write_programs(ops[3:4], seed=1, count=5))
        self.assertNotEqual(together, write_programs(ops, seed=2, count=100))

    def test_a_crash_costs_one_program(self):
        outputs = Engine([sys.executable, "-c", ECHO], 10).run(["a", "crash", "b"], jobs=1)
        self.assertEqual(outputs, ["a\n", f"{STOPPED}status 1: it broke\n", "b\n"])

    def test_failures_are_named_by_kind(self):
        expected = "tensor([1., 2.])\nlayout (2,) (1,)\nbackward\ntensor([3., 4.])\n"
        for kind, actual in {
            "value": expected.replace("2.]", "5.]"),
            "layout": expected.replace("(1,)", "(2,)"),
            "gradient": expected.replace("4.", "5."),
            "unexpected error": "!! RuntimeError: no\n",
            "not supported": f"{STOPPED}status 3: stridelab: not supported: torch.fft\n",
        }.items():
            outcome = judge(None, expected, expected, actual)
            self.assertEqual((outcome.verdict, failure_kind(outcome)), ("fail", kind))

    def test_only_a_disagreement_within_the_reference_leaves_a_program_out(self):
        self.assertEqual(judge(None, "1\n", "2\n", "1\n").verdict, LEFT_OUT)
        self.assertEqual(judge(None, "1\n", "1\n", "1\n").verdict, "exact")
