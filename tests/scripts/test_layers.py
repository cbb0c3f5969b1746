import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from check_layers import parse_layers, problems

LAYERS = parse_layers(
    {
        "tensor": "stridelab_layer(base)\nstridelab_layer(core USES base)",
        "ui": "stridelab_layer(scene USES core)",
    }
)


def problems_of(path, header):
    return list(problems(Path(path), f"#include {header}\n", LAYERS))


class LayerCheck(unittest.TestCase):
    def test_a_layer_may_include_what_it_uses_indirectly(self):
        self.assertEqual(problems_of("ui/scene/a.cpp", '"tensor/base/b.h"'), [])

    def test_a_layer_may_not_include_a_higher_one(self):
        [problem] = problems_of("tensor/base/a.cpp", '"tensor/core/b.h"')
        self.assertIn("tensor/base does not use tensor/core", problem)

    def test_a_relative_path_is_refused(self):
        [problem] = problems_of("tensor/base/a.cpp", '"../core/b.h"')
        self.assertIn("from the root", problem)

    def test_a_library_stays_in_its_folders(self):
        self.assertEqual(problems_of("ui/panels/a.cpp", "<imgui.h>"), [])
        [problem] = problems_of("ui/scene/a.cpp", "<imgui.h>")
        self.assertIn("belongs in ui/panels", problem)
