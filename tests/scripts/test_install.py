import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

INSTALL = Path(__file__).resolve().parents[2] / "scripts" / "install.sh"

# Stands in for micromamba: it logs the call, and fails half-way if asked to.
FAKE_CLIENT = """#!/bin/sh
echo "$*" >>"$STRIDELAB_CACHE/calls"
while [ "$1" != --prefix ]; do shift; done
mkdir "$2"
sleep 0.2
[ -z "$INTERRUPT" ]
"""


class Installation(unittest.TestCase):
    def setUp(self):
        self.cache = Path(self.enterContext(tempfile.TemporaryDirectory()))
        client = self.cache / "micromamba"
        client.write_text(FAKE_CLIENT)
        client.chmod(0o755)

    def start(self, **variables):
        variables |= {"STRIDELAB_CACHE": self.cache, "PATH": f"{self.cache}:{os.environ['PATH']}"}
        return subprocess.Popen(
            [INSTALL, "build"],
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def calls(self):
        return (self.cache / "calls").read_text().splitlines()

    def test_two_at_once_install_once(self):
        first, second = (process.communicate()[0] for process in [self.start(), self.start()])
        self.assertEqual(first, second)
        self.assertEqual(Path(first.strip()).parent, self.cache)
        [call] = self.calls()
        self.assertIn("--override-channels --channel conda-forge", call)

    def test_without_a_client_or_a_network_one_line_says_what_to_do(self):
        tools = self.cache / "bin"
        tools.mkdir()
        for name in [
            "bash",
            "cut",
            "dirname",
            "flock",
            "mkdir",
            "perl",
            "rm",
            "sed",
            "sha256sum",
            "shasum",
            "uname",
        ]:
            if path := shutil.which(name):
                (tools / name).symlink_to(path)
        (tools / "curl").symlink_to(shutil.which("false"))
        variables = {"STRIDELAB_CACHE": self.cache, "PATH": tools}
        done = subprocess.run([INSTALL, "build"], env=variables, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("put micromamba, mamba or conda on PATH", done.stderr.splitlines()[-1])

    def test_an_interrupted_installation_starts_over(self):
        interrupted = self.start(INTERRUPT="yes")
        self.assertEqual(interrupted.communicate()[0], "")
        self.assertNotEqual(interrupted.returncode, 0)
        retry = self.start()
        retry.communicate()
        self.assertEqual(retry.returncode, 0)
        self.assertEqual(len(self.calls()), 2)
