"""The review of titles, in headless Chromium."""

import csv
import io
import random

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from implicit_summ import Message
from implicit_summ.api.mended import Mended, Mending
from implicit_summ.text.cells import guarded

MARKUP = "</script></textarea><img src=x onerror=\"document.title='run'\"><script>alert(1)</script>"
CHANGES = [
    ("=1+1", 'Printer "Büro" jams, daily'),
    (MARKUP, f"{MARKUP}!"),
    ("a;=b\n", "电梯坏了 😀"),
]


@pytest.fixture
def mending():
    messages, results = [], []
    for number, (old, new) in enumerate(CHANGES):
        row = {"Issue key": f"OPS-{number}", "Summary": old, "Description": MARKUP}
        messages.append(Message(f"OPS-{number}", MARKUP, old, row=row))
        results.append(Mended(f"OPS-{number}", new, old, 0.1, True, ["vague"], []))
    return Mending(results, messages, 0.5)


@pytest.fixture
def page(browser, mending, tmp_path):
    mending.write_review(tmp_path / "review.html", name="saved.csv")
    saving = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    browser.get((tmp_path / "review.html").as_uri())
    return browser


def found(page, selector):
    return page.find_elements("css selector", selector)


def saved(page, folder):
    found(page, "#save")[0].click()
    file = folder / "saved.csv"
    WebDriverWait(page, 60, 0.05).until(lambda _: file.exists() and file.stat().st_size)
    return file.read_bytes()


def test_untouched_it_saves_the_file_of_changes_and_markup_stays_text(page, mending, tmp_path):
    mending.write_changes(tmp_path / "changes.csv")
    assert saved(page, tmp_path) == (tmp_path / "changes.csv").read_bytes()
    assert found(page, ".old")[1].text == found(page, "textarea")[1].text[:-1] == MARKUP
    assert page.title == "New titles" and not found(page, "img")
    assert page.execute_script("return performance.getEntriesByType('resource')") == []
    assert page.get_log("browser") == []


def test_a_reader_rejects_edits_and_empties(page, tmp_path):
    found(page, "[data-all=reject]")[0].click()
    found(page, "[value=accept]")[2].click()
    first, _, last = found(page, "textarea")
    first.clear()
    first.send_keys("=SUM(A1)\n  jams")
    last.clear()
    last.send_keys(" ")
    assert found(page, "#count")[0].text == "1 of 3 accepted"
    assert list(csv.reader(io.StringIO(saved(page, tmp_path).decode("utf-8-sig")))) == [
        ["Issue key", "Summary", "Old Summary"],
        ["OPS-0", "'=SUM(A1) jams", "'=1+1"],
    ]


def test_its_guard_is_the_writers_and_it_fits_a_phone(page):
    rng, letters = random.Random(0), "=+-@\uff1d;,\t\n \"'\u20601a.%"
    cells = ["".join(rng.choices(letters, k=rng.randrange(7))) for _ in range(3000)]
    assert page.execute_script("return arguments[0].map(guarded)", cells) == [*map(guarded, cells)]
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    assert page.execute_script("return document.documentElement.scrollWidth") == 360
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
