"""Jumping and copying in Firefox and WebKit, where their drivers are installed."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from graphsum import summarize
from graphsum.report import html_page

BOOK = Path("/usr/share/debian-reference/debian-reference.zh-cn.pdf")
IS_SHOWN = f"return ({Path(__file__).with_name('is_shown.js').read_text()})()"


def firefox():
    binary, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (binary and driver):
        pytest.skip("no Firefox with geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def webkit():
    if not ((driver := shutil.which("WebKitWebDriver")) and shutil.which("Xvfb")):
        pytest.skip("no WebKitWebDriver with Xvfb on PATH")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            service = webdriver.WebKitGTKService(
                driver, env={**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}"}
            )
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request):
    yield from request.param()


def show(browser, summary, folder):
    (path := folder / "page.html").write_text(html_page(summary), encoding="utf-8")
    browser.get(path.as_uri())


def test_the_summary_can_be_selected_and_copied(browser, samples, tmp_path):
    show(browser, summary := summarize(samples["en"], sentences=2), tmp_path)
    rows = browser.find_element("id", "summary")
    across, down = rows.size["width"] // 2, rows.size["height"] // 2
    drag = webdriver.ActionChains(browser).move_to_element_with_offset(rows, 44 - across, 20 - down).click_and_hold()
    drag.move_to_element(rows).move_to_element_with_offset(rows, across - 20, down - 18).release().perform()
    assert browser.execute_script("return getSelection().toString()").split() == summary.text.split()
    browser.find_element("id", "copy").click()
    field = browser.execute_script("return document.body.appendChild(document.createElement('textarea'))")
    field.send_keys(webdriver.Keys.CONTROL, "v")
    WebDriverWait(browser, 5).until(lambda _: field.get_property("value") == summary.text)


@pytest.mark.skipif(not BOOK.exists(), reason="debian-reference-zh-cn is not installed")
@pytest.mark.filterwarnings("ignore::graphsum.GraphsumWarning")
def test_a_jump_into_a_book_shows_its_sentence(browser, tmp_path):
    show(browser, summarize(BOOK), tmp_path)
    for number in range(10):
        keyword = browser.find_elements("css selector", "#keywords button")[number]
        for control in (keyword, browser.find_element("id", "next")):
            browser.execute_script("arguments[0].click()", control)
            time.sleep(0.2)
            WebDriverWait(browser, 3).until(lambda _: browser.execute_script(IS_SHOWN))
