"""The page, used as a person would: copying, jumping into a book, on a phone, and reading the reasons."""

import re
from pathlib import Path

import pytest

from graphsum import Document, summarize
from graphsum.report import explain, html_page

IS_UNCOVERED = Path(__file__).with_name("is_shown.js").read_text().partition("\n")[2]
BOOK = Path("/usr/share/debian-reference/debian-reference.zh-cn.pdf")
HANDBOOK = Path(__file__).parents[2] / "samples" / "handbook.md"
PHONE = {"has_touch": True, "is_mobile": True}


def pasted(page):
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'paste'}))")
    page.focus("#paste")
    page.keyboard.press("Control+v")
    text = page.input_value("#paste")
    page.evaluate("document.getElementById('paste').remove()")
    return text


def test_a_drag_from_the_margin_selects_the_sentences_alone(open_page, samples):
    two = [Document.from_text(samples["en"].text, name=name) for name in ("a.txt", "b.txt")]
    summary = summarize(two, sentences=3)
    page = open_page(html_page(summary))
    box, before = page.locator("#summary").bounding_box(), page.get_attribute("[aria-current]", "id")
    page.mouse.move(box["x"] + 2, box["y"] + 18)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 20, box["y"] + box["height"] - 12, steps=5)
    page.mouse.up()
    assert page.evaluate("getSelection().toString()").split() == summary.text.split()
    assert page.get_attribute("[aria-current]", "id") == before
    page.mouse.click(900, 5)
    page.locator("#summary .text").last.click()
    assert page.get_attribute("[aria-current]", "id") != before


@pytest.mark.parametrize("how", ["tap", "key"])
def test_copy_gives_the_summary_at_the_current_length(open_page, how):
    page = open_page(html_page(summarize(HANDBOOK, sentences=8, outline=1)), has_touch=True)
    page.press("#length", "ArrowRight")
    expected = summarize(HANDBOOK, sentences=int(re.search(r"\d+", page.text_content("#limit"))[0]), outline=1)
    page.tap("#copy") if how == "tap" else page.press("#copy", "Enter")
    assert (page.text_content("#copied"), pasted(page)) == ("Copied.", expected.text)
    assert page.locator("#summary h3").all_text_contents() == [part.title for part in expected.outline]


def test_copy_works_in_a_sandboxed_frame(open_page, samples):
    summary = summarize(samples["zh"])
    page = open_page("<!doctype html><meta charset=utf-8>" + summary._repr_html_())
    page.click("summary")
    page.frame_locator("iframe").locator("#copy").click()
    assert pasted(page) == summary.text


@pytest.mark.skipif(not BOOK.exists(), reason="debian-reference-zh-cn is not installed")
@pytest.mark.filterwarnings("ignore::graphsum.GraphsumWarning")
def test_a_jump_into_a_book_shows_the_sentence_that_is_explained(open_page):
    page = open_page(html_page(summarize(BOOK)), 390, 720, **PHONE)
    for keyword in page.locator("#keywords button").all()[:10]:
        page.reload()
        for control in (keyword, page.locator("#next")):
            control.tap()
            page.wait_for_timeout(200)
            page.wait_for_function(IS_UNCOVERED, timeout=2000)
            assert keyword.locator(".text").text_content() in page.text_content("[aria-current]").lower()
        page.tap("#back")
    assert page.locator("#outline li").count() > 12 and "表格行" in page.text_content("#unread")


@pytest.mark.parametrize("size", [(390, 720), (720, 390), (844, 390)])
def test_on_a_phone_the_sheet_opens_at_its_top_and_clear_of_the_sentence(open_page, samples, size):
    page = open_page(html_page(summarize(samples["en"])), *size, **PHONE)
    page.locator("#summary a").last.tap()
    page.locator("#neighbours a").last.tap()
    page.wait_for_function(IS_UNCOVERED)
    assert page.evaluate("document.getElementById('inspector').scrollTop") == 0
    sheet, sentence, back = (page.locator(each).bounding_box() for each in ("#inspector", "[aria-current]", "#back"))
    assert sentence["x"] + sentence["width"] <= sheet["x"] or sentence["y"] + sentence["height"] <= sheet["y"]
    assert min(back["width"], back["height"]) >= 44 and 0 <= back["y"] < size[1]


@pytest.mark.parametrize("keys", [["s"], ["Shift+Tab", "Enter"]])
def test_the_keyboard_is_soon_back_at_the_summary(open_page, samples, keys):
    page = open_page(html_page(summarize(samples["en"])))
    page.locator("#summary a").nth(1).press("Enter")
    for key in keys:
        page.keyboard.press(key)
    assert page.locator("#summary a").nth(1).evaluate("link => link === document.activeElement")


def test_back_returns_to_the_summary_and_the_slider_agrees_with_it(open_page, samples):
    page = open_page(html_page(summarize(samples["en"], sentences=3)), 390, 720, **PHONE)
    address, step = page.url, int(page.input_value("#length"))
    page.locator("#summary a").last.tap()
    page.locator("#neighbours a").first.tap()
    page.go_back()
    page.wait_for_selector("#inspector", state="hidden")
    assert page.url == address and page.evaluate("!!document.activeElement.closest('#summary')")
    page.press("#length", "ArrowRight")
    page.go_back()
    page.go_forward()
    page.wait_for_timeout(100)
    assert page.locator("#summary li").count() == 3 + int(page.input_value("#length")) - step


def test_a_reason_names_what_is_repeated_and_the_length_that_takes_a_sentence(open_page, samples):
    first = summarize(samples["en"], words=60).sentences[0].text
    summary = summarize(f"{samples['en'].text}\n\n{first}", words=60)
    page = open_page(html_page(summary))
    page.locator(".sentence").last.click()
    assert page.text_content("#echo .text") == first
    entries = 0
    for sentence in page.locator(".sentence:not(.chosen)").element_handles()[:25]:
        sentence.dispatch_event("click")
        assert "question" not in page.text_content("#inspector")
        if page.locator("#entry").count():
            words, entries = int(re.search(r"(\d+) words", page.text_content("#entry"))[1]), entries + 1
            assert words > 60 and sentence.text_content()[-30:] in summarize(summary.document, words=words).text
    assert entries


def test_an_outranked_sentence_gets_its_own_weakness():
    about = [f"The barn owls hunt field mice {when}." for when in ("at dusk", "at night", "in winter", "near farms")]
    document = Document.from_sentences([*about, "Our kettle was bought abroad."])
    for method in ("auto", "textrank"):
        stray = explain(summarize(document, method, sentences=1))["sentences"][-1]
        assert (stray["reason"], stray["weakness"]) == ("outranked", "ties")
    twins = Document.from_sentences([f"The barn owls hunt field mice on day {day}." for day in range(60)])
    late = explain(summarize(twins, sentences=1, settings={"priors": ["opening"], "lambda1": 1}))["sentences"][-1]
    assert late["weakness"] == "opening"


def test_files_of_one_name_are_told_apart(open_page, samples):
    names = ["docs/2023/report.txt", "docs/2024/report.txt", "docs/notes.txt"]
    page = open_page(html_page(summarize([Document.from_text(samples["en"].text, name=name) for name in names])))
    assert page.locator(".source-name").all_text_contents() == ["2023/report.txt", "2024/report.txt", "notes.txt"]


def test_the_strip_of_the_whole_shows_the_dropped_blocks(open_page, samples):
    text = "\n\n".join(f"{each[:-1]} {n}." for n in range(8) for each in samples["en"].sentence_texts)
    summary = summarize(text, "c2f-far", settings={"encoder": "tfidf"})
    page = open_page(html_page(summary))
    dropped = sum(not block["kept"] for block in explain(summary)["blocks"])
    assert page.is_visible("#whole") and page.get_attribute(".dropped-stretches", "d").count("M") == dropped > 0


@pytest.mark.filterwarnings("ignore::graphsum.GraphsumWarning")
def test_the_outline_leads_to_its_sections_and_unread_pages_are_named(open_page):
    page = open_page(html_page(summarize(HANDBOOK)))
    page.click("#contents summary")
    page.locator("#outline a", has_text="The harvest").click()
    assert page.text_content("[aria-current]") == "The harvest"
    scanned = summarize(Path(__file__).parents[1] / "read" / "cases" / "mostly_scanned.pdf")
    assert scanned.warnings[0] in open_page(html_page(scanned)).inner_text("#unread")
