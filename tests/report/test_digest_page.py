"""The digest's page, in headless Chromium."""

from dataclasses import replace

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from talks import talk, ticket

from implicit_summ import digest, write_digest
from implicit_summ.summaries.written_text import Writing, Written

MARKUP = (
    "</script><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>"
)
QUESTION = "Can you send the <b>budget</b> by Friday?"


@pytest.fixture
def page(browser, tmp_path):
    messages = [
        *talk(f"ann: 😀😀 Hello!\n\n{QUESTION}\n\n{MARKUP}", title=MARKUP, to=(MARKUP,)),
        *ticket(
            "jo: The printer jams.\n\n```\nE42 rollerfault();\n```",
            "sam: Closing as fixed.",
            key="t",
            title="x" * 200,
        ),
    ]
    write_digest(digest(messages), tmp_path / "digest.html")
    browser.get((tmp_path / "digest.html").as_uri())
    return browser


def found(page, selector):
    return [each for each in page.find_elements("css selector", selector) if each.is_displayed()]


def shown(page):
    return [each.get_attribute("class") for each in found(page, "article")]


def test_a_point_opens_its_message_by_keyboard_and_markup_stays_text(page):
    for _ in range(8):
        ActionChains(page).send_keys(Keys.TAB).perform()
    assert page.switch_to.active_element.text == QUESTION
    ActionChains(page).send_keys(Keys.ENTER).perform()
    assert [mark.text for mark in found(page, "mark")] == [QUESTION]
    assert MARKUP in found(page, "#messages")[0].text
    ActionChains(page).send_keys(Keys.ESCAPE).perform()
    assert not found(page, "dialog")
    assert page.switch_to.active_element.text == QUESTION
    assert page.title == "Digest"
    assert not page.find_elements("css selector", "img")
    assert page.execute_script("return performance.getEntriesByType('resource')") == []
    assert page.get_log("browser") == []


def test_threads_are_filtered_by_state_person_and_any_word_of_their_messages(page):
    assert shown(page) == ["waiting", "closed"]
    found(page, "button.closed")[0].click()
    assert shown(page) == ["closed"]
    found(page, "button.closed")[0].click()
    people = Select(found(page, "#person")[0])
    people.select_by_visible_text("ann (1)")
    assert shown(page) == ["waiting"]
    people.select_by_index(0)
    found(page, "#search")[0].send_keys("RollerFault printer")
    assert shown(page) == ["closed"]
    assert found(page, "#found")[0].text == "Showing 1 of 2 threads."


def test_it_fits_a_phone_and_prints_without_its_controls(page):
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    assert page.execute_script("return document.documentElement.scrollWidth") == 360
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert not found(page, "#search")
    assert shown(page) == ["waiting", "closed"]
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_written_sentence_stays_text_and_opens_the_messages_that_support_it(browser, tmp_path):
    made = digest(talk("ann: The printer jams.", "bob: The roller is worn.", "cy: I agree."))
    writing = Writing((Written(MARKUP, ("m1",)),), "a model")
    threads = [replace(thread, writing=writing) for thread in made]
    write_digest(replace(made, threads=threads, writer=MARKUP), tmp_path / "digest.html")
    browser.get((tmp_path / "digest.html").as_uri())
    assert found(browser, ".written")[0].text == f"{MARKUP} written by a model"
    found(browser, ".written a")[0].click()
    assert [mark.text.split()[0] for mark in found(browser, "mark")] == ["bob"]
    assert browser.title == "Digest"
