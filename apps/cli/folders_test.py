"""The source keeps to the order of its folders. Usage: folders_test.py PROGRAM"""
import re
import sys
import unittest
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
MODEL = {"base", "geometry", "model"}
WORK = MODEL | {"importers", "rules", "fixers", "runtime"}
MAY_INCLUDE = {"base": set(), "geometry": {"base"}, "model": MODEL, "importers": MODEL, "rules": MODEL, "fixers": MODEL | {"rules"},
               "runtime": MODEL, "audit": WORK, "reports": WORK | {"audit"}, "apps": WORK | {"audit", "reports"}}
SOURCES = [path.relative_to(CHECKOUT) for folder in MAY_INCLUDE for path in (CHECKOUT / folder).rglob("*")
           if path.suffix in (".cpp", ".h") and "test" not in path.name]


def includes_of(source):
    return [Path(name) for name in re.findall(r'#include "(.+)"', (CHECKOUT / source).read_text(encoding="utf-8"))]


class Folders(unittest.TestCase):
    def test_each_includes_only_those_above_it(self):
        wrong = [(source, included) for source in SOURCES for included in includes_of(source)
                 if included.parts[0] not in MAY_INCLUDE[source.parts[0]] | {source.parts[0]}]
        self.assertEqual(wrong, [])

    def test_no_subfolders_include_each_other(self):
        graph = defaultdict(set)
        for source in SOURCES:
            graph[source.parent] |= {included.parent for included in includes_of(source)} - {source.parent}
        self.assertEqual(next(TopologicalSorter(graph).static_order()), Path("base"))  # A cycle raises an error.

    def test_paths_become_text_in_one_place(self):
        converts = re.compile(r"generic_(u8)?string\(\)|u8string\(\)|(path|filename\(\)|extension\(\)|stem\(\))\.string\(\)")
        found = [source for source in SOURCES if converts.search((CHECKOUT / source).read_text(encoding="utf-8"))]
        self.assertEqual(found, [Path("base/posix/disk.cpp")])

    def test_only_base_touches_the_disk(self):
        """With MinGW, the standard library's own operations see neither network shares nor long paths."""
        operations = ("absolute|canonical|weakly_canonical|proximate|relative|exists|equivalent|file_size|is_directory|is_regular_file|"
                      "is_symlink|is_empty|create_director(y|ies)|remove_all|rename|copy_file|current_path|fopen")
        touches = re.compile(rf"(?<![\w:.>])(std::(filesystem::)?)?({operations})\(|directory_iterator|fstream")
        found = [source for source in SOURCES if touches.search((CHECKOUT / source).read_text(encoding="utf-8"))]
        self.assertEqual([source for source in found if source.parts[0] != "base"], [])

    def test_only_linux_reads_proc(self):
        found = [source for source in SOURCES if "/proc" in (CHECKOUT / source).read_text(encoding="utf-8")]
        self.assertEqual(found, [Path("base/linux/linux.cpp")])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
