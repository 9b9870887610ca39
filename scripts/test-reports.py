#!/usr/bin/env python3
"""Opens report pages in headless Chromium and uses them as a reader would.

Needs `pip install playwright pandas`, `pdflatex`, and `chromium` on the PATH or named by CHROMIUM.
CARDINAL names the program, if it is not the release build.
With SCREENSHOTS set to a directory, it also saves each page there at both widths.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import pandas
from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
CARDINAL = os.environ.get("CARDINAL", str(ROOT / "target/release/cardinal"))
WIDTHS = {"desktop": 1280, "phone": 320}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET += ["--disable-gpu", "--disable-quic", "--no-first-run"]
TEX = r"\input{/nowhere} 5% & $x_1^2$ #1 ~ [é千葉]"
MARKUP = "</script></title><marquee>\"'&amp;<!--"

# The cards of each stack, top first, judged by where they are drawn.
DRAWN_STACKS = """table => {
    const box = element => element.getBoundingClientRect();
    const cards = [...table.querySelectorAll("b")].sort((a, b) => box(a).top - box(b).top);
    const on = base => cards.filter(card => Math.abs(box(card).left - box(base).left) < 1);
    const spell = base => on(base).map(card => card.textContent).join(" ") || "-";
    return [...table.querySelectorAll("i")].map(spell).join(" / ");
}"""


# The numbers that reach past the edge of the frame that scrolls them.
CUT_NUMBERS = """() => [...document.querySelectorAll("td.number")].filter(cell => {
    const frame = cell.closest(".scroll").getBoundingClientRect();
    return cell.getBoundingClientRect().right > frame.right + 1;
}).map(cell => cell.textContent)"""

# The labels of charts that reach past the edge of the window.
CUT_MARKS = """() => [...document.querySelectorAll(".frame text")].filter(text => {
    const {left, right, width} = text.getBoundingClientRect();
    return width > 0 && (left < 0 || right > document.documentElement.clientWidth);
}).map(text => text.textContent)"""

# The labels of an SVG file that reach past its edges.
CUT_LABELS = """svg => [...svg.querySelectorAll("text")].filter(text => {
    const [label, paper] = [text, svg].map(element => element.getBoundingClientRect());
    return label.left < paper.left || label.right > paper.right || label.bottom > paper.bottom;
}).map(text => text.textContent)"""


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

    def stored(self, name: str, arguments: list[str]) -> Path:
        """Draws the result of a command from its JSON, and exports it into `files` beside that."""
        directory = self.scratch / name
        subprocess.run([CARDINAL, *arguments, "--out", directory], capture_output=True, check=False)
        for extra in [[], ["--export", str(directory / "files")]]:
            subprocess.run([CARDINAL, "report", directory, *extra], capture_output=True, check=True)
        return directory

    def compile(self, source: Path) -> None:
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", source.name]
        ran = subprocess.run(command, cwd=source.parent, capture_output=True, check=False)
        self.assertEqual(ran.returncode, 0, ran.stdout[-2000:])

    def visit(self, path: Path) -> Page:
        """Opens a page, and holds it to what every report promises."""
        page = self.enterContext(self.browser.new_page(reduced_motion="reduce", offline=True))
        faults: list[str] = []
        requests: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        self.addCleanup(self.assertEqual, faults, [])
        self.assertLess(path.stat().st_size, 1_000_000)
        page.clock.install()
        page.goto(path.as_uri())
        self.assertEqual(requests, [path.as_uri()])
        for device, width in WIDTHS.items():
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme="dark" if device == "phone" else "light")
            # The browser sends this only with its next frame.
            page.evaluate("dispatchEvent(new Event('resize'))")
            if directory := os.environ.get("SCREENSHOTS"):
                name = path.parent.name if path.stem == "report" else path.stem
                page.screenshot(path=f"{directory}/{name}-{device}.png", full_page=True)
            self.assertEqual(page.evaluate(CUT_NUMBERS), [])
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

    def test_the_player_says_when_the_deck_is_sorted_and_keeps_the_focus(self) -> None:
        page = self.visit(self.report("policy check infeld --cards 2"))
        for option in range(page.locator("option").count()):
            page.get_by_label("Start").select_option(index=option)
            self.assertNotEqual(stacks(page), "1 2 / - / -")
        for button, caption in [("Next", "The deck is sorted."), ("Back", "start")]:
            page.get_by_role("button", name=button).focus()
            for _ in range(10):
                page.keyboard.press("Enter")
            expect(page.locator(".player figcaption")).to_contain_text(caption)
            expect(page.get_by_role("button", name=button)).to_be_focused()

    def test_the_player_agrees_with_its_menu_after_the_back_button(self) -> None:
        page = self.visit(self.report("policy check chiba --cards 4"))
        page.get_by_label("Start").select_option(index=1)
        press(page, "Next")
        page.goto("about:blank")
        page.go_back()
        page.clock.run_for(100)
        self.assertIn("Reversed", page.get_by_label("Start").input_value())
        self.assertEqual(stacks(page), "4 3 2 1 / - / -")
        expect(page.get_by_role("slider")).to_have_value("0")

    def test_a_page_of_much_data_has_visible_bars_and_the_same_files_as_an_export(self) -> None:
        arguments = "sorters count --cards 3..5 --sight order --histogram"
        directory = self.stored("histogram", arguments.split())
        page = self.visit(directory / "report.html")
        widths = "bars => bars.map(bar => bar.getBoundingClientRect().width)"
        self.assertGreater(min(page.locator(".frame rect").evaluate_all(widths)), 1)
        expect(page.locator("a[download$='.gz']")).to_have_count(0)
        downloaded = {}
        for link in page.locator("a[download]").all():
            with page.expect_download() as download:
                link.dispatch_event("click")
            downloaded[download.value.suggested_filename] = download.value.path().read_bytes()
            # Chromium drops downloads that come in a burst.
            page.wait_for_timeout(150)
        files = directory / "files"
        self.assertEqual(downloaded, {file.name: file.read_bytes() for file in files.iterdir()})
        self.assertEqual(pandas.read_csv(files / "sorters-by-total.csv")["sorters"].sum(), 40_598)
        went = pandas.read_csv(files / "where-the-policies-went.csv")
        self.assertEqual(went["left"].iloc[0] - went["removed"].sum(), 40_598)

    def test_exported_figures_stand_alone_and_tables_compile(self) -> None:
        (self.scratch / "mine").write_text(f"name: {TEX}\n* - - : L M\n- * - : M L\n")
        job = self.scratch / "job.toml"
        page = self.enterContext(self.browser.new_page(offline=True))
        jobs: list[dict[str, object]] = [
            {"command": "sorters count", "middle": 1, "histogram": True},
            {"command": "policy check", "policy": "infeld", "cards": "1..6"},
            {"command": "policy trace", "policy": "mine", "start": "2 / - / 1"},
            {"command": "cube count", "puzzle": "2x2x2", "metric": "ht"},
            {"command": "cube bounds", "puzzle": "3x3x3", "metric": "ht"},
        ]
        for number, settings in enumerate(jobs):
            job.write_text("".join(f"{key} = {json.dumps(it)}\n" for key, it in settings.items()))
            files = self.stored(f"export-{number}", ["run", str(job)]) / "files"
            self.assertTrue(figures := list(files.glob("*.svg")))
            for figure in figures:
                page.goto(figure.as_uri())
                expect(page.locator("parsererror")).to_have_count(0)
                self.assertEqual(page.locator("svg").evaluate(CUT_LABELS), [], figure)
            for table in list(files.glob("*.tex")):
                self.compile(table)

    def test_a_name_stays_text_in_a_paper(self) -> None:
        page = self.visit(self.gallery(TEX))
        with page.expect_download() as download:
            page.get_by_role("link", name="LaTeX").first.click()
        download.value.save_as(self.scratch / "table.tex")
        paper = self.scratch / "paper.tex"
        paper.write_text(r"\documentclass{article}\begin{document}\input{table}\end{document}")
        self.compile(paper)

    def test_a_table_too_wide_for_a_phone_shows_each_number_whole_under_its_name(self) -> None:
        page = self.visit(ROOT / "results/sorters-low-7/report.html")
        largest = page.locator(".stacked td", has_text="1,641,562,064,176,545,792")
        expect(largest).to_have_attribute("data-name", "left")
        page.set_viewport_size({"width": WIDTHS["desktop"], "height": 800})
        expect(page.locator(".stacked")).to_have_count(0)

    def test_shipped_pages_keep_their_labels_in_any_font_and_have_no_dead_link(self) -> None:
        page = self.enterContext(self.browser.new_page(offline=True))
        page.set_viewport_size({"width": WIDTHS["phone"], "height": 800})
        for report in ROOT.glob("results/*/report.html"):
            page.goto(report.as_uri())
            for font in ["DejaVu Sans", "Liberation Sans", "Liberation Serif"]:
                page.evaluate("font => document.body.style.fontFamily = font", font)
                self.assertEqual(page.evaluate(CUT_MARKS), [], (report, font))
            links = page.locator("a:not([download])")
            names = links.evaluate_all("links => links.map(link => link.getAttribute('href'))")
            self.assertIn("./result.json", names)
            for name in names:
                self.assertTrue((report.parent / name.partition("#")[0]).is_file(), (report, name))

    def test_every_shipped_table_fits_a_column_and_every_figure_a_page(self) -> None:
        paper = self.scratch / "columns" / "paper.tex"
        for result in ROOT.glob("results/*/result.json"):
            files = paper.parent / result.parent.name
            command = [CARDINAL, "report", str(result.parent), "--export", str(files)]
            subprocess.run(command, capture_output=True, check=True)
        tables = sorted(paper.parent.glob("*/*.tex"))
        body = "".join(f"\\input{{{it.relative_to(paper.parent)}}}\\clearpage\n" for it in tables)
        paper.write_text(
            rf"\documentclass[twocolumn]{{article}}\begin{{document}}{body}\end{{document}}"
        )
        self.compile(paper)
        log = paper.with_suffix(".log").read_text(errors="replace")
        self.assertEqual(re.findall(r"Overfull \\hbox.*\n.*", log), [])
        for figure in paper.parent.glob("*/*.svg"):
            self.assertLess(int(re.findall(r'height="(\d+)"', figure.read_text())[0]), 920, figure)

    def test_the_game_that_is_saved_is_the_one_on_the_screen(self) -> None:
        page = self.visit(self.report("policy check chiba --cards 4"))
        page.get_by_label("Start").select_option(index=1)
        with page.expect_download() as download:
            page.locator("section:has(.player)").get_by_role("link").click()
        self.assertIn("Reversed", download.value.path().read_text())

    def test_a_proof_has_its_steps_in_order_with_their_pictures(self) -> None:
        page = self.visit(ROOT / "results/prove-chiba/report.html")
        expect(page.locator(".part").nth(1)).to_contain_text("Step 1.")
        expect(page.locator(".diagram rect")).not_to_have_count(0)
        expect(page.locator(".filmstrip .highlight")).not_to_have_count(0)
        expect(page.get_by_role("link", name="certificate.json")).to_be_visible()
        expect(page.locator("body")).not_to_contain_text("`")

    def test_the_index_links_every_shipped_page(self) -> None:
        page = self.visit(ROOT / "results/index.html")
        expect(page.locator("section a").first).to_have_attribute(
            "href", "sorters-count/report.html"
        )
        links = page.locator("section a").evaluate_all("links => links.map(link => link.href)")
        pages = [report.as_uri() for report in ROOT.glob("results/*/report.html")]
        self.assertCountEqual(links, pages)


if __name__ == "__main__":
    unittest.main()
