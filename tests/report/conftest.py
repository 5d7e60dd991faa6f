import os
import shutil

import pytest
from selenium import webdriver

QUIET = "disable-gpu disable-quic no-first-run disable-background-networking disable-sync"


@pytest.fixture(scope="session")
def browser():
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        pytest.skip("This needs chromium and chromedriver on the PATH.")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    flags = ["headless", "disable-component-update", *QUIET.split()]
    for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened
