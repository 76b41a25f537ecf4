"""Chromium, as a phone."""

import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = shutil.which("chromium")
needs_browser = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH: apt-get install chromium")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


def phone_page(browser, url, width=390, **options):
    """Its `faults` are the script's errors, and whatever the content security policy blocked."""
    size = {"width": width, "height": width * 2}
    page = browser.new_context(
        viewport=size, is_mobile=True, has_touch=True, **{"locale": "en-GB"} | options
    ).new_page()
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.on("console", lambda line: "Content Security" in line.text and page.faults.append(line.text))
    page.goto(url)
    return page
