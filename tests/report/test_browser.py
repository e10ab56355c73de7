"""The report's page in headless Chromium."""

import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PRINTED_WIDTH = 680  # pixels: A4 less the page's margins
HOSTILE = "<img src=x onerror=alert(1)> & $x^$"

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("FAIRFIGHT_NEEDS_BROWSER"), reason="needs Chromium"
)


@pytest.fixture
def opened(tmp_path):
    """Open a copy of a report's page alone, with no network and none of its other files."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)

        def opened(folder, width):
            alone = shutil.copy(folder / "index.html", tmp_path / "alone.html")
            page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
            asked = []
            page.on("request", lambda request: asked.append(request.url))
            page.goto(alone.as_uri())
            assert [url for url in asked if not url.startswith("data:")] == [alone.as_uri()]
            return page

        yield opened


def check_it_fits_a_phone_and_paper(page):
    assert page.evaluate("[...document.images].every(each => each.naturalWidth > 0)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.emulate_media(media="print")
    page.set_viewport_size({"width": PRINTED_WIDTH, "height": 800})
    too_wide = f"""[...document.querySelectorAll('table, img')]
        .filter(each => each.getBoundingClientRect().right > {PRINTED_WIDTH + 1})
        .map(each => each.closest('section').id)"""
    assert page.evaluate(too_wide) == []
    sheets = len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))
    assert 1 < sheets <= 4 * page.locator("section").count()


def test_a_rosters_report_with_awkward_names(opened, run, tmp_path):
    names = [HOSTILE, "W" * 120, "Plain", "The Very Long Name Of A Champion Of The Eastern Gate"]
    rows = [f"{name},2,{2 + n},{4 + n}" for n, name in enumerate(names)]
    (tmp_path / "odd.csv").write_text("\n".join(["name,melee,wounds,cost", *rows]))
    assert run("bushido", "balance", tmp_path / "odd.csv", "-o", tmp_path / "out")[0] == 0
    page = opened(tmp_path / "out", 360)
    assert page.locator("#prices tbody th").last.text_content() == HOSTILE
    check_it_fits_a_phone_and_paper(page)
