#!/usr/bin/env python3
"""Opens report pages in headless Chromium and uses them as a reader would.

Needs `pip install playwright`, and `chromium` on the PATH or named by CHROMIUM.
CARDINAL names the program, if it is not the release build.
With SCREENSHOTS set to a directory, it also saves each page there at both widths.
"""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
CARDINAL = os.environ.get("CARDINAL", str(ROOT / "target/release/cardinal"))
WIDTHS = {"desktop": 1280, "phone": 360}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET += ["--disable-gpu", "--disable-quic", "--no-first-run"]
MARKUP = "</script></title><marquee>\"'&amp;<!--"

# The cards of each stack, top first, judged by where they are drawn.
DRAWN_STACKS = """table => {
    const box = element => element.getBoundingClientRect();
    const cards = [...table.querySelectorAll("b")].sort((a, b) => box(a).top - box(b).top);
    const on = base => cards.filter(card => Math.abs(box(card).left - box(base).left) < 1);
    const spell = base => on(base).map(card => card.textContent).join(" ") || "-";
    return [...table.querySelectorAll("i")].map(spell).join(" / ");
}"""


def stacks(page: Page) -> str:
    return str(page.locator(".player .stacks").first.evaluate(DRAWN_STACKS))


def press(page: Page, button: str) -> None:
    page.get_by_role("button", name=button).first.click()


class Reports(unittest.TestCase):
    browser: Browser
    scratch: Path

    @classmethod
    def setUpClass(cls) -> None:
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        if chromium is None:
            raise SystemExit("Chromium was not found: install it, or name it in CHROMIUM")
        playwright = cls.enterClassContext(sync_playwright())
        cls.browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    def gallery(self, name: str = "Sample") -> Path:
        command = [
            "cargo",
            "run",
            "--quiet",
            "--package",
            "cardinal-report",
            "--example",
            "gallery",
        ]
        path = self.scratch / "gallery.html"
        path.write_bytes(subprocess.check_output([*command, "--", name], cwd=ROOT))
        return path

    def report(self, arguments: str, exit_code: int = 0) -> Path:
        path = self.scratch / f"{'-'.join(arguments.split()[:3])}.html"
        command = [CARDINAL, *arguments.split(), "--report", str(path)]
        ran = subprocess.run(command, cwd=self.scratch, capture_output=True, check=False)
        self.assertEqual(ran.returncode, exit_code, ran.stderr)
        return path

    def visit(self, path: Path) -> Page:
        """Opens a page, and holds it to what every report promises."""
        page = self.enterContext(self.browser.new_page(reduced_motion="reduce", offline=True))
        faults: list[str] = []
        requests: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        self.addCleanup(self.assertEqual, faults, [])
        page.clock.install()
        page.goto(path.as_uri())
        self.assertEqual(requests, [path.as_uri()])
        for device, width in WIDTHS.items():
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme="dark" if device == "phone" else "light")
            if directory := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{directory}/{path.stem}-{device}.png", full_page=True)
            self.assertEqual(page.evaluate("document.documentElement.scrollWidth"), width)
        return page

    def test_the_theme_follows_the_system(self) -> None:
        page = self.visit(self.gallery())
        expect(page.locator("body")).to_have_css("background-color", "rgb(22, 23, 26)")
        page.emulate_media(color_scheme="light")
        expect(page.locator("body")).to_have_css("background-color", "rgb(253, 252, 250)")

    def test_the_unfinished_mark_stays_in_view(self) -> None:
        page = self.visit(self.gallery())
        page.locator("footer").scroll_into_view_if_needed()
        expect(page.locator(".unfinished")).to_be_in_viewport()

    def test_a_name_stays_text(self) -> None:
        page = self.visit(self.gallery(MARKUP))
        expect(page.locator("marquee")).to_have_count(0)
        for place in ["td", "text.mark", "option", ".player figcaption", ".nets figcaption", "dd"]:
            expect(page.locator(place).first).to_have_text(MARKUP)

    def test_the_player_steps_both_ways_and_stops_at_the_end(self) -> None:
        page = self.visit(self.gallery())
        self.assertEqual(stacks(page), "2 1 / - / 3")
        press(page, "Next")
        self.assertEqual(stacks(page), "1 / 2 / 3")
        expect(page.locator(".player .highlight")).to_have_text("2")
        press(page, "Back")
        self.assertEqual(stacks(page), "2 1 / - / 3")
        press(page, "Play")
        page.clock.run_for(5000)
        self.assertEqual(stacks(page), "- / 2 / 1 3")
        expect(page.get_by_role("button", name="Next")).to_be_disabled()
        expect(page.get_by_role("button", name="Play")).to_be_visible()

    def test_the_player_goes_round_a_loop(self) -> None:
        page = self.visit(self.gallery())
        page.get_by_label("Start").select_option("loop")
        page.get_by_role("slider").press("End")
        expect(page.locator("output")).to_have_text("same as move 1")
        press(page, "Next")
        expect(page.locator("output")).to_have_text("move 2 of 3")

    def test_the_best_sorter_plays_to_the_goal(self) -> None:
        page = self.visit(self.report("sorters best --minimize worst --cards 3..5 --sight order"))
        expect(page.locator("body")).to_contain_text("That is proven")
        page.get_by_role("slider").press("End")
        self.assertEqual(stacks(page), "1 2 3 4 5 / - / -")

    def test_a_failing_policy_comes_back_to_its_start(self) -> None:
        page = self.visit(self.report("policy check winkler --cards 4 --sight low", exit_code=1))
        start = stacks(page)
        page.get_by_role("slider").press("End")
        self.assertEqual(stacks(page), start)
        press(page, "Next")
        self.assertNotEqual(stacks(page), start)

    def test_counts_have_their_pictures(self) -> None:
        page = self.visit(self.report("sorters count --middle 1 --histogram"))
        expect(page.locator("text.mark", has_text="Chiba")).not_to_have_count(0)
        page = self.visit(self.report("cube count 2x2x2 --metric qt"))
        expect(page.locator(".nets svg")).not_to_have_count(0)
        expect(page.locator("body")).to_contain_text("agrees with")


if __name__ == "__main__":
    unittest.main()
