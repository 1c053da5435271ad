"""The review page in headless Chromium. Usage: page_test.py PROGRAM"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unicodedata
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
sys.path.insert(0, str(FIXTURES))
from review_server import ReviewServer  # noqa: E402

PROPS = FIXTURES / "props"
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

    def review(self, *flags):
        self.hullcheck("fix", "Art", "--review", "page.html", *flags)
        self.open("--disable-3d-apis")

    def press(self, keys):
        self.browser.switch_to.active_element.send_keys(keys)

    def rows(self):
        return self.browser.find_elements("css selector", "#list a")

    def marks(self):
        return [row.find_element("css selector", ":nth-child(2)").text[2:] for row in self.rows()]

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

    def test_a_choice_outlasts_other_files_and_other_tabs_but_not_a_change_to_its_fix(self):
        self.review()
        first_tab = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.browser.get((self.folder / "page.html").as_uri())
        self.press("jr")
        self.browser.switch_to.window(first_tab)
        self.press("r")
        WebDriverWait(self.browser, 30).until(lambda _: self.marks() == ["rejected", "rejected", "accepted"])
        shutil.copyfile(PROPS / "crate_nested_box.fbx", self.folder / "Art/another.fbx")
        self.hullcheck("fix", "Art", "--review", "page.html")
        self.browser.refresh()
        self.assertEqual(self.find("#tally").text, "2 accepted · 2 rejected")
        shutil.copyfile(PROPS / "tv_razor_doubled.fbx", self.folder / "Art/tv_razor_tilted.fbx")
        self.hullcheck("fix", "Art", "--review", "page.html")
        self.browser.refresh()
        self.assertEqual(self.marks().count("rejected"), 1)

    def test_bulk_decisions_spare_single_ones_and_can_be_undone(self):
        self.review()
        self.assertEqual(self.find("#unseen").text, "2 not looked at")
        self.press("ra")
        self.assertEqual(self.find("#unseen").text, "")
        self.press("R")
        self.assertEqual(self.marks(), ["rejected", "accepted", "rejected"])
        self.press("A")
        self.assertEqual(self.marks(), ["rejected", "accepted", "accepted"])
        self.assertIn("left 1 that you had already decided", self.find("#notice").text)
        self.press("u")
        self.assertEqual(self.marks(), ["rejected", "accepted", "rejected"])
        Select(self.find("#by-decision")).select_by_value("rejected")
        self.find("#accept-all").click()
        self.assertEqual(self.find("#tally").text, "3 accepted · 0 rejected")
        self.assert_quiet()

    def test_keys_decide_nothing_in_a_dropdown_or_an_empty_list(self):
        self.review()
        self.find("#sort").send_keys("r")
        self.find("#search").send_keys("nothing is called this" + Keys.ESCAPE)
        self.press("rR")
        self.assertEqual(self.find("#search").get_attribute("value"), "nothing is called this")
        self.assertEqual(self.find("#details").text, "")
        self.assertEqual(self.find("#tally").text, "3 accepted · 0 rejected")

    def test_the_banner_names_the_newest_plan_while_it_holds(self):
        self.review()
        self.find("#save").click()
        self.press("r")
        self.assertIn("Save it again", self.find("#notice").text)
        self.find("#save").click()
        plan = self.folder / self.find("#notice code").text.split()[-1]
        WebDriverWait(self.browser, 30).until(lambda _: plan.exists() and plan.stat().st_size > 0)
        self.assertEqual(sum(fix["accepted"] for file in json.loads(plan.read_text())["files"] for fix in file["fixes"]), 2)

    def test_a_fix_is_held_back_with_the_one_that_it_builds_on(self):
        self.hullcheck("fix", "Art", "--review", "page.html")
        page = self.folder / "page.html"
        report = page.read_text(encoding="utf-8").split('id="report">')[1].split("</script>")[0]
        linked = json.loads(report)
        linked["items"][1]["fix"]["needs"] = [linked["items"][0]["id"]]
        page.write_text(page.read_text(encoding="utf-8").replace(report, json.dumps(linked)), encoding="utf-8")
        self.open("--disable-3d-apis")
        self.assertIn("also holds back", self.find("#details").text)
        self.press("r")
        self.assertEqual(self.marks(), ["rejected", "held back", "accepted"])

    def test_search_filters_and_links(self):
        for folder in ("Art", "Art/Old"):
            (self.folder / folder).mkdir(exist_ok=True)
            shutil.copyfile(PROPS / "tv_razor_doubled.fbx", self.folder / folder / unicodedata.normalize("NFD", "거실.fbx"))
        self.review()
        self.browser.get(self.browser.current_url.split("#")[0] + "#0123456789")
        self.assertIn("not on this page", self.find("#notice").text)
        self.find("#search").send_keys("거실")
        found = [row.get_attribute("textContent") for row in self.rows()]
        self.assertGreater(len(found), 1)
        self.assertEqual(len(set(found)), len(found))
        rules = Select(self.find("#by-rule"))
        rules.select_by_value("thin-plate")
        self.assertEqual(rules.first_selected_option.text, f"thin-plate ({len(self.rows())})")
        shown = len(self.rows())
        self.browser.get("about:blank")
        self.browser.back()
        self.assertEqual((self.find("#search").get_attribute("value"), len(self.rows())), ("거실", shown))
        self.assert_quiet()

    def test_a_tiny_pane_is_enlarged(self):
        self.hullcheck("fix", PROPS / "crate_collider_100x.fbx", "--review", "page.html")
        self.open()
        self.assertRegex(self.find("#labels").text, r"After, shown \d+ times larger")

    def test_an_audit_flags_the_box_that_swallows(self):
        self.hullcheck("audit", "Art/bed_swallows_mattress.glb", "--format", "html", "--output", "page.html")
        self.open()
        self.assertIn("swallowed-body", self.find("#details").text)
        view = self.browser.execute_script("return pageData('view-' + location.hash.slice(1))")
        self.assertEqual([collider["state"] for body in view["bodies"] for collider in body["before"]], ["flagged"] * 2)
        self.assertNotIn("Kept", self.find(".legend").text)

    def test_it_opens_on_a_summary_that_leads_to_a_folder(self):
        (self.folder / "Art/Done").mkdir()
        shutil.copyfile(PROPS / "crate_sound.fbx", self.folder / "Art/Done/crate.fbx")
        self.review()
        self.assertIn("25% of 4 assets are ready", self.find("#summary").text)
        self.assertIn("Fixable in one click 3 75%", self.find("#summary").text)
        self.browser.find_element("xpath", "//button[text()='Art/Done']").click()
        self.assertEqual(self.rows(), [])
        self.browser.find_element("xpath", "//button[text()='Art']").click()
        self.press("j")
        self.assertFalse(self.find("#summary").is_displayed())
        self.assert_quiet()

    def test_a_scene_marks_its_findings_and_leads_to_the_asset_that_owns_one(self):
        places = "".join(f'<place asset="table_full_bounds.fbx" position="{3 * i} 0 0"/>' for i in range(3))
        (self.folder / "Art/room.layout.xml").write_text(f'<layout>{places}<place asset="Crate.fbx" position="0 0 4"/></layout>')
        shutil.copyfile(PROPS / "crate_sound.fbx", self.folder / "Art/Crate.fbx")
        self.hullcheck("fix", "Art", "--review", "page.html")
        self.open()
        Select(self.find("#scenes")).select_by_index(1)
        pins = WebDriverWait(self.browser, 30).until(lambda browser: browser.find_elements("css selector", ".pin"))
        self.assertEqual([pin.get_attribute("textContent") for pin in pins], ["1"] * 3)
        self.assertGreater(self.browser.execute_script(COLOURS_DRAWN), 20)
        self.browser.execute_script("document.querySelector('.pin').click()")
        WebDriverWait(self.browser, 30).until(lambda _: "Art/table_full_bounds.fbx" in self.find("#details p").text)
        self.assertTrue(self.find("#accept").is_displayed())
        self.browser.find_element("link text", "room.layout.xml").click()
        WebDriverWait(self.browser, 30).until(lambda _: "3 placements" in self.find("#details").text)
        self.assert_quiet()

    def test_inspect_draws_a_sound_asset(self):
        self.hullcheck("inspect", PROPS / "table_sound.fbx", "--format", "html", "--output", "page.html")
        self.open()
        self.assertRegex(self.find("#details").text, r"UCX_\S+ \(hull\): .* cm high")
        self.assertGreater(self.browser.execute_script(COLOURS_DRAWN), 20)
        self.assert_quiet()

    def test_sim_and_why_replay_the_failure(self):
        for command in (["sim", "--scenario", "push,trace"], ["why", "--symptom", "tunnel"]):
            self.hullcheck(*command, "Art/tv_razor_tilted.fbx", "--format", "html", "--output", "page.html")
            self.open()
            self.assertIn("went through", self.find("#details").text)
            self.find("#scrub").send_keys(Keys.END)
            self.assertIn("push: fail · tunnelled", self.find("#labels").text)
            self.assert_quiet()

    def test_a_served_page_applies_the_accepted_fixes_and_undoes_them(self):
        def changed():
            return {path.name for path in (self.folder / "Art").iterdir() if path.read_bytes() != (PROPS / path.name).read_bytes()}

        def click(button, news):
            self.find(button).click()
            WebDriverWait(self.browser, 120, ignored_exceptions=[WebDriverException]).until(lambda _: self.find("#notice").text == news)

        server = ReviewServer(self, [PROGRAM, "review", "Art", "--no-browser"], self.folder)
        self.browser = open_browser(self.folder, "--disable-3d-apis")
        self.addCleanup(self.browser.quit)
        self.browser.get(server.address)
        self.assertFalse(self.find("#save").is_displayed() or self.find("#undo-apply").is_enabled())
        self.press("r")
        click("#apply", "Wrote 2 files.")
        self.assertEqual((changed(), self.marks()), ({"tv_razor_tilted.fbx", "table_full_bounds.fbx"}, ["rejected"]))
        click("#undo-apply", "Restored 2 files.")
        self.assertEqual((changed(), self.marks()), (set(), ["rejected", "accepted", "accepted"]))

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
