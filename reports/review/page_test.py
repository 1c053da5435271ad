"""The review page in headless Chromium. Usage: page_test.py PROGRAM"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import WebDriverWait

PROPS = Path(__file__).resolve().parents[2] / "fixtures/props"
COLOURS_DRAWN = """const copy = document.createElement("canvas").getContext("2d");
    copy.drawImage(document.querySelector("canvas"), 0, 0, 300, 150);
    return new Set(new Uint32Array(copy.getImageData(0, 0, 300, 150).data.buffer)).size"""


def open_browser(downloads, *flags):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--enable-unsafe-swiftshader", "--window-size=1366,900", "--no-first-run", "--disable-quic",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync", *flags):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class ReviewPage(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "Art").mkdir()
        for name in ("tv_razor_tilted.fbx", "bed_swallows_mattress.glb", "table_full_bounds.fbx"):
            shutil.copyfile(PROPS / name, self.folder / "Art" / name)

    def hullcheck(self, *arguments):
        homes = {"XDG_CACHE_HOME": str(self.folder / "cache"), "XDG_STATE_HOME": str(self.folder / "state")}
        return subprocess.run([PROGRAM, *arguments], cwd=self.folder, env={**os.environ, **homes}, capture_output=True, text=True)

    def open(self, *flags):
        self.browser = open_browser(self.folder, *flags)
        self.addCleanup(self.browser.quit)
        self.browser.get_log("performance")  # What the browser loaded before our page.
        self.browser.get((self.folder / "page.html").as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def assert_quiet(self):
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"], [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        self.assertEqual([url for url in urls if url.startswith(("http", "ws"))], [])

    def test_apply_writes_all_but_the_rejected_fix(self):
        self.hullcheck("fix", "Art", "--review", "page.html")
        self.open()
        self.assertGreater(self.browser.execute_script(COLOURS_DRAWN), 50)
        self.assertIn("SM_BedFrame", self.find("#details h2").text)
        self.find("body").send_keys("3")
        self.assertIn("Before: fail", self.find("#labels").text)
        self.find("body").send_keys("1r")
        self.assertIn("SM_TV", self.find("#details h2").text)
        self.browser.refresh()
        self.assertIn("SM_TV", self.find("#details h2").text)
        self.assertEqual(self.find("#tally").text, "2 accepted · 1 rejected")
        self.find("#save").click()
        self.assertIn("hullcheck apply hullcheck-plan.json", self.find("#notice").text)
        WebDriverWait(self.browser, 30).until(lambda _: (self.folder / "hullcheck-plan.json").exists())
        self.assert_quiet()

        self.hullcheck("apply", "hullcheck-plan.json")
        changed = {path.name for path in (self.folder / "Art").iterdir() if path.read_bytes() != (PROPS / path.name).read_bytes()}
        self.assertEqual(changed, {"tv_razor_tilted.fbx", "table_full_bounds.fbx"})

    def test_filters_and_bulk_decisions_work_without_webgl(self):
        self.hullcheck("fix", "Art", "--review", "page.html")
        self.open("--disable-3d-apis")
        self.assertIn("no WebGL", self.find("#no-picture").text)
        self.find("#search").send_keys("full-bounds")
        self.find("#reject-all").click()
        self.assertEqual(self.find("#tally").text, "1 accepted · 2 rejected")
        self.assert_quiet()

    def test_names_stay_text_in_an_audit(self):
        name = "</script><img src=x onerror=alert(1)><!--"
        text = (PROPS / "tv_razor_doubled_ascii.FBX").read_text().replace("SM_TV", name)
        (self.folder / "Art/<b>.fbx").write_text(text)
        (self.folder / "Art/cut.fbx").write_text(text[:900])
        self.hullcheck("audit", "Art/<b>.fbx", "Art/cut.fbx", "--format", "html", "--output", "page.html")
        self.open()
        self.assertEqual(self.find("#details h2").text, name)
        self.assertGreater(self.browser.execute_script(COLOURS_DRAWN), 50)
        self.assertFalse(self.find("#save").is_displayed())
        self.find("#list li:last-child a").click()
        WebDriverWait(self.browser, 30).until(lambda _: "truncated" in self.find("#details").text)
        self.assert_quiet()


if __name__ == "__main__":
    PROGRAM = os.path.abspath(sys.argv.pop(1))
    unittest.main()
