import json
import shutil
from importlib.resources import files

import pytest

import graphsum

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--no-proxy-server"])


@pytest.fixture
def visit(browser):
    """Any script error, policy violation or request to another address fails the test."""
    problems, pages = [], []

    def open_page(service, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", problems.append)
        page.on("console", lambda message: "status of 4" in message.text or problems.append(message.text))
        page.on("request", lambda request: service.address in request.url or problems.append(request.url))
        page.goto(service.address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []


def chosen_sentences(page):
    return page.frame_locator("#result").locator("#summary li")


def test_a_pasted_text_with_a_length_and_a_question(visit, service, english):
    page, question = visit(service, locale="en-GB"), "How do crews find a hidden leak?"
    page.get_by_label("Paste a text").fill(english)
    page.get_by_label("Length").select_option("sentences")
    page.get_by_label("At most").fill("2")
    page.get_by_label("Question").fill(question)
    page.get_by_role("button", name="Summarize").click()
    expected = [each.text for each in graphsum.summarize(english, sentences=2, query=question).sentences]
    expect(chosen_sentences(page)).to_contain_text(expected)
    chosen_sentences(page).locator("a").last.click()
    expect(page.frame_locator("#result").locator("[aria-current]")).to_have_text(expected[1])
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save").click()
    assert (
        saved.value.path().read_text("utf-8")
        == service.post(text=english, sentences=2, query=question, format="html").text
    )


def test_a_dropped_file_in_chinese_on_a_phone(visit, service, chinese):
    page = visit(service, locale="zh-CN", viewport={"width": 360, "height": 700})
    page.evaluate(DROP, ["报道.txt", chinese])
    page.get_by_label("长度").select_option("ratio")
    page.get_by_label("方法").select_option("lead")
    page.get_by_role("button", name="生成摘要").click()
    expected = graphsum.summarize(chinese, "lead", ratio=0.2).sentences
    expect(chosen_sentences(page)).to_contain_text([each.text for each in expected])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="English").press("Enter")
    expect(page.get_by_role("button", name="Summarize")).to_be_visible()


def test_a_file_name_stays_text_also_in_an_error(visit, service):
    page, name = visit(service), "<img src=x onerror=alert(1)>.pdf"
    page.locator("#file").set_input_files({"name": name, "mimeType": "application/pdf", "buffer": b"no PDF"})
    page.locator("#submit").click()
    expect(page.locator("#file-name")).to_have_text(name)
    expect(page.locator("#status")).to_contain_text(f"No summary: {name}")
    assert page.locator("img").count() == 0
    page.get_by_role("button", name="Remove").click()
    page.locator("#submit").click()
    expect(page.locator("#status")).to_have_text("Paste a text or choose a file first.")


def test_the_page_asks_for_the_token(visit, locked):
    page, text = visit(locked), "Pumps </script><b>move</b> the water."
    page.locator("#text").fill(text)
    page.locator("#submit").click()
    expect(page.locator("#status")).to_have_text("The token is missing or wrong.")
    page.get_by_label("Token").fill("open-sesame")
    page.locator("#submit").click()
    expect(chosen_sentences(page)).to_contain_text([text])


def test_every_label_is_translated():
    assets = files("graphsum.serve") / "assets"
    english, chinese = (json.loads((assets / f"labels.{code}.json").read_bytes()) for code in ("en", "zh"))
    assert english.keys() == chinese.keys()
