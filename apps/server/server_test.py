"""What `hullcheck review` accepts, refuses and writes. Usage: server_test.py PROGRAM"""
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
sys.path.insert(0, str(FIXTURES))
from review_server import ReviewServer  # noqa: E402

TV = (FIXTURES / "props/tv_razor_tilted.fbx").read_bytes()
APPLY = json.dumps({"revision": 0, "accepted": [[0, 0]]})


class Server(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.tv = self.folder / "Art/tv.fbx"
        self.tv.parent.mkdir()
        self.tv.write_bytes(TV)

    def serve(self, *flags, **options):
        return ReviewServer(self, [PROGRAM, "review", "Art", *flags], self.folder, **options)

    def test_only_its_own_page_is_answered(self):
        server = self.serve()
        for target, headers in (("/", {}), ("/?token=", {}), ("/?ticket=", {}), (f"/?token={server.token[:-1]}", {}), ("/Art/tv.fbx", {}),
                                (f"/?token={server.token}", {"Host": "other.test"}), (f"/?token={server.token}", {"Origin": "null"})):
            self.assertEqual(server.request("GET", target, **headers)[0], 403, (target, headers))
        for headers in ({"X-Hullcheck-Token": None}, {"X-Hullcheck-Token": "0" * 32}, {"Origin": None}, {"Origin": "http://other.test"},
                        {"Origin": f"http://{server.host}0"}, {"Host": "other.test"}):
            self.assertEqual(server.request("POST", "/apply", APPLY, **headers)[0], 403, headers)
        self.assertEqual(self.tv.read_bytes(), TV)
        self.assertEqual(server.request("POST", "/apply", APPLY)[0], 200)
        self.assertNotEqual(self.tv.read_bytes(), TV)

    def test_it_writes_only_what_it_offered(self):
        server = self.serve()
        for body in ("", "[]", '{"revision": 0}', *(json.dumps({"revision": revision, "accepted": accepted}) for revision, accepted in (
                (1, [[0, 0]]), (0, [[0, 0], [0, 1]]), (0, [[1, 0]]), (0, [[-1, 0]]), (0, [{"path": "Art/tv.fbx"}])))):
            self.assertEqual(server.request("POST", "/apply", body)[0], 400, body)
        self.assertEqual(server.request("POST", "/undo", APPLY)[0], 400)
        self.assertEqual(self.tv.read_bytes(), TV)

    def test_a_file_that_was_saved_meanwhile_is_left_alone(self):
        server = self.serve()
        shutil.copyfile(FIXTURES / "props/tv_razor_doubled.fbx", self.tv)
        self.assertIn("Art/tv.fbx was not written", server.act("apply"))
        self.assertEqual(self.tv.read_bytes(), (FIXTURES / "props/tv_razor_doubled.fbx").read_bytes())
        self.assertEqual(server.act("apply"), "Wrote 1 file.")
        self.tv.write_bytes(TV)
        self.assertIn("Not restored", server.act("undo"))
        self.assertEqual(self.tv.read_bytes(), TV)

    def test_undo_spares_a_later_write_by_another_command(self):
        server = self.serve()
        server.act("apply")
        other = self.folder / "Art/other.fbx"
        other.write_bytes(TV)
        subprocess.run([PROGRAM, "fix", "Art", "--write"], cwd=self.folder, env=os.environ | {"XDG_STATE_HOME": str(self.folder / "state")},
                       capture_output=True, check=True)
        self.assertEqual(server.act("undo"), "Restored 1 file.")
        self.assertEqual((self.tv.read_bytes() == TV, other.read_bytes() == TV), (True, False))

    def test_out_takes_copies(self):
        self.assertIn("Wrote 1 file under", self.serve("--out", "Fixed").act("apply"))
        self.assertEqual(self.tv.read_bytes(), TV)
        self.assertNotEqual((self.folder / "Fixed/tv.fbx").read_bytes(), TV)

    def test_the_browser_gets_an_address_that_works_once(self):
        browser = self.folder / "browser"
        browser.write_text('#!/bin/sh\nprintf %s "$1" >opening && mv opening opened\n')
        browser.chmod(0o755)
        server = self.serve(browser=str(browser))
        deadline = time.monotonic() + 60
        while not (self.folder / "opened").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        target = (self.folder / "opened").read_text().removeprefix(f"http://{server.host}")
        self.assertNotIn(server.token, target)
        self.assertEqual([server.request("GET", target)[0] for _ in range(2)], [303, 403])

    def test_an_idle_connection_or_a_second_review_is_no_obstacle(self):
        first, second = self.serve(), self.serve()
        self.assertNotEqual(first.host, second.host)
        with socket.create_connection(("127.0.0.1", int(first.host.split(":")[1]))):
            self.assertEqual(first.report()["files"], 1)
        taken = subprocess.run([PROGRAM, "review", "Art", "--no-browser", "--port", first.host.split(":")[1]], cwd=self.folder, capture_output=True,
                               text=True, timeout=300)
        self.assertEqual(taken.returncode, 2)
        self.assertIn("cannot serve the page on port", taken.stderr)


if __name__ == "__main__":
    PROGRAM = os.path.abspath(sys.argv.pop(1))
    unittest.main()
