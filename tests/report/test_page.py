import json
import random
import re
from importlib.resources import files

import pytest

from graphsum import Document, summarize
from graphsum.report import explain, html_page

IS_UNCOVERED = """() => {
  const node = document.querySelector("#source [aria-current]");
  const box = node.getClientRects()[0];
  return node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


def shown_summary(page):
    return page.locator("#summary .text").all_text_contents()


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


def focused(page):
    return page.evaluate("document.activeElement.id")


def test_both_languages_have_the_same_labels_and_fields():
    english, chinese = (
        json.loads((files("graphsum.report") / "assets" / f"labels.{code}.json").read_text(encoding="utf-8"))
        for code in ("en", "zh")
    )
    for name, label in english.items():
        assert set(re.findall(r"{\w+}", label)) == set(re.findall(r"{\w+}", chinese[name])), name


def test_the_page_holds_the_explanation_and_no_control_character(hostile):
    summary = summarize(Document.from_sentences(hostile), sentences=5)
    html = html_page(summary)
    data = re.search(r'type="application/json">(.*?)</script>', html)[1]
    assert json.loads(data)["explanation"] == explain(summary)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\ud800]", html)


@pytest.mark.parametrize(("language", "heading"), [("en", "Summary"), ("zh", "摘要")])
def test_the_slider_shows_the_methods_summaries(open_page, samples, language, heading):
    document = samples[language]
    summary = summarize(document, sentences=3)
    page = open_page(html_page(summary))
    assert page.text_content("#summary-heading") == heading
    assert shown_summary(page) == texts(summary)
    assert page.locator(".sentence").all_text_contents() == document.sentence_texts
    for key, count in (("ArrowRight", 4), ("Home", 1)):
        page.press("#length", key)
        expected = texts(summarize(document, sentences=count))
        assert shown_summary(page) == page.locator("#source mark").all_text_contents() == expected
    page.click("#reset")
    assert shown_summary(page) == texts(summary)


def test_a_sentence_is_explained_and_linked(open_page, samples):
    summary = summarize(samples["en"], "c2f-far", settings={"encoder": "tfidf"}, sentences=2)
    explanation, page = explain(summary), open_page(html_page(summary))
    assert page.locator(".block.dropped").count() == sum(not block["kept"] for block in explanation["blocks"]) > 0
    assert page.locator("#chart .cut").count() == len(explanation["blocks"]) - 1

    page.locator("#summary a").last.click()
    assert focused(page) == f"s{summary.sentences[-1].index}"
    page.wait_for_function(IS_UNCOVERED)

    dropped = next(each for each in explanation["sentences"] if each["reason"] == "dropped_block")
    page.locator(f"#s{dropped['index']}").dispatch_event("click")
    assert "was dropped" in page.text_content("#reason")
    values = [float(value) for value in page.locator("#parts b").all_text_contents()]
    assert values == pytest.approx([dropped["score"], *dropped["parts"].values()], rel=0.01)
    page.locator("#neighbours a").first.click()
    assert focused(page) == f"s{dropped['neighbours'][0]['index']}"

    ranked = [each for each in explanation["sentences"] if "score" in each]
    by_score = [each["index"] for each in sorted(ranked, key=lambda each: each["score"])]
    shades = page.evaluate(
        "ids => ids.map(id => +document.getElementById(`s${id}`).style.getPropertyValue('--shade'))", by_score
    )
    assert shades == sorted(shades)
    assert (shades[0], shades[-1]) == (0, 1)


def test_the_keyboard_reaches_everything(open_page, samples):
    summary = summarize(samples["en"], "lead", sentences=4)
    first, second, third, fourth = (sentence.index for sentence in summary.sentences)
    page = open_page(html_page(summary))
    assert "did not filter" in page.text_content("#map-note")
    page.keyboard.press("Tab")
    for key, index in (
        ("Enter", first),
        ("n", second),
        ("n", third),
        ("n", fourth),
        ("ArrowRight", fourth + 1),
    ):
        page.keyboard.press(key)
        assert focused(page) == f"s{index}"
    assert page.text_content("#verdict .pill") == "Left out"
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert len(shown_summary(page)) == 5
    assert page.text_content("#verdict .pill") == "In the summary"

    keyword = explain(summary)["keywords"][1]
    for index in keyword["sentences"][:2]:
        page.locator("#keywords button").nth(1).press("Enter")
        assert page.get_attribute("[aria-current]", "id") == f"s{index}"
    assert page.locator(".has-keyword").count() == len(keyword["sentences"])


def test_markup_in_a_document_does_nothing(open_page, hostile):
    document = Document.from_sentences(hostile, "en", name=hostile[1])
    html = html_page(summarize([document, document], sentences=5, query=hostile[0]))
    # With the policy switched off, only the page's own care keeps the text inert.
    page = open_page(html, bypass_csp=True)
    assert page.evaluate("[window.ran, document.querySelectorAll('img, #bold').length]") == [None, 0]
    shown = page.evaluate("[...document.querySelectorAll('.sentence')].map(s => JSON.stringify(s.textContent))")
    assert list(map(json.loads, shown)) == hostile * 2
    assert hostile[0] in page.text_content("#query")


def test_the_policy_stops_any_other_script(open_page, samples):
    page = open_page(html_page(summarize(samples["zh"])).replace("</body>", "<script>window.ran = 1</script>"))
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in open_page.problems.pop()


def test_a_cut_sentence_is_marked_by_code_points(open_page):
    summary = summarize("😀𠮷雨水渗入地下，𠮷污水送入处理厂，河道水质随之好转。", chars=12)
    page = open_page(html_page(summary))
    assert summary.sentences[0].cut
    assert shown_summary(page) == [page.text_content("#source mark")] == [summary.text]
    assert page.text_content("#s0") == summary.document.text


def test_an_empty_document_says_so(open_page):
    assert open_page(html_page(summarize(""))).inner_text("body").strip() == ("The document has no text to summarize.")


def test_the_summary_shows_without_scripts(open_page, samples):
    summary = summarize(samples["zh"])
    assert summary.text in open_page(html_page(summary), java_script_enabled=False).inner_text("body")


def test_on_a_phone_nothing_overflows_and_the_sheet_leaves_the_sentence_in_view(open_page, samples):
    summary = summarize(samples["en"].text + "\n\nSee " + "x" * 300 + " for more.")
    page = open_page(html_page(summary), 360, 720, has_touch=True, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not page.is_visible("#inspector")
    page.locator("#summary a").last.tap()
    assert page.is_visible("#reason")
    page.wait_for_function(IS_UNCOVERED)
    page.tap("#back")
    assert not page.is_visible("#inspector")
    page.wait_for_function("document.activeElement.getBoundingClientRect().bottom <= innerHeight")
    assert page.evaluate("!!document.activeElement.closest('#summary .current')")


def test_a_book_is_navigable(open_page, samples):
    chance, words = random.Random(0), re.findall("[a-z]{4,}", samples["en"].text)
    sentences = (" ".join(chance.sample(words, 12)).capitalize() + "." for _ in range(6000))
    summary = summarize("".join(text + (" " if at % 5 else "\n\n") for at, text in enumerate(sentences)))
    page = open_page(html_page(summary))
    assert page.locator(".sentence").count() == 6000
    assert page.locator("#chart .bar").count() < 200
    page.locator("#whole").click(position={"x": page.locator("#whole").bounding_box()["width"] * 0.9, "y": 5})
    page.wait_for_function(IS_UNCOVERED)
    first, last = map(int, re.findall(r"\d+", page.text_content("#map-window").replace(",", ""))[:2])
    assert 5200 < first <= int(focused(page)[1:]) < last < 5600
    # The jump may still be settling, and would undo a single turn of the wheel.
    for _ in range(20):
        page.mouse.wheel(0, -1e7)
        page.wait_for_timeout(250)
        if page.get_by_text("sentences 1–").is_visible():
            break
    assert page.get_by_text("sentences 1–").is_visible()


def test_a_notebook_shows_the_summary_and_frames_the_page(open_page, hostile):
    summary = summarize(Document.from_sentences(hostile, "en"), sentences=5)
    page = open_page("<!doctype html><meta charset=utf-8>" + summary._repr_html_())
    assert hostile[1] in page.text_content("p")
    page.click("summary")
    frame = page.frame_locator("iframe")
    frame.locator("#summary a").nth(1).press("Enter")
    assert frame.locator("[aria-current]").text_content() == hostile[1]
    assert page.evaluate("[window.ran, document.querySelectorAll('img, #bold').length]") == [None, 0]


def test_a_notebook_is_not_given_a_book():
    html = summarize(Document.from_sentences(f"Pump {number} runs." for number in range(1001)))._repr_html_()
    assert len(html) < 2000
    assert "html_page" in html


@pytest.mark.filterwarnings("ignore::graphsum.GraphsumWarning")
@pytest.mark.parametrize(
    ("language", "query", "said"),
    [
        ("en", "sludge", "Question: sludge"),
        ("en", "zebra", "Nothing in the document matches"),
        ("zh", "斑马", "文中没有"),
    ],
)
def test_the_page_says_whether_the_question_matched(open_page, samples, language, query, said):
    assert open_page(html_page(summarize(samples[language], query=query))).text_content("#query").startswith(said)
