import textwrap
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image
from reportlab import platypus
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.styles import ParagraphStyle, getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import cidfonts, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

import graphsum
from graphsum.errors import InputError
from graphsum.read import read_bytes

STYLES = getSampleStyleSheet()
ENGLISH = "Station {} recorded the temperature of the river{} and sent its readings to the Water Office."
CHINESE = "第{}号监测站记录了河水的温度{}，并把数据发送给下游的水务部门。"


def drawn(*pages, font="Helvetica", **options):
    """A PDF with the given lines on each page."""
    canvas = Canvas(stream := BytesIO(), **options)
    for lines in pages:
        canvas.setFont(font, 11)
        for number, line in enumerate(lines):
            canvas.drawString(72, 750 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def typeset(story, columns):
    def furnish(canvas, document):
        canvas.setFont("Helvetica", 9)
        canvas.drawString(60, 800, "The river survey is a public report.")
        canvas.drawString(280, 40, f"Page {document.page}")

    width = 480 / columns
    frames = [platypus.Frame(60 + column * width, 70, width - 10, 700) for column in range(columns)]
    template = platypus.PageTemplate(frames=frames, onPage=furnish)
    platypus.BaseDocTemplate(stream := BytesIO(), pageTemplates=[template]).build(story)
    return stream.getvalue()


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize(
    "options",
    [
        {"spaceAfter": 8},
        {"firstLineIndent": 18, "alignment": 4, "fontName": "Times-Roman"},
        {"leading": 22, "firstLineIndent": 30},
        {"fontName": "STSong-Light", "wordWrap": "CJK", "leading": 16, "firstLineIndent": 20},
    ],
    ids=["spaced", "justified", "double-spaced", "chinese"],
)
def test_a_typeset_report_gives_back_exactly_its_prose(options, columns, main_text):
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    style = ParagraphStyle("body", **options)
    template, filler, space = (CHINESE, "和流量", "") if "wordWrap" in options else (ENGLISH, " at dawn", " ")
    story = [platypus.Paragraph(f"Part {n} . . . . . . . . {n + 2}", STYLES["Normal"]) for n in range(6)]
    expected = []
    for part in range(6):
        story.append(platypus.Paragraph(f"Part {part}", STYLES["Heading2"]))
        for paragraph in range(5):
            lines = [template.format(100 * part + 10 * paragraph + n, filler * (n % 3)) for n in range(7)]
            story.append(platypus.Paragraph(space.join(lines), style))
            expected += lines
        story.append(platypus.Preformatted("total = sum(readings)\nprint(total)  # Show it.", STYLES["Code"]))
        story.append(platypus.Table([["Station", "Depth", "State"], ["North", "12.5", "Is open."]] * 2, 70))
    story.append(platypus.Paragraph("References", STYLES["Heading2"]))
    story.append(platypus.Paragraph("Doe, J. (2019). Rivers and their temperature. Oxford.", style))
    document = read_bytes(typeset(story, columns), "-")
    assert main_text(document) == expected
    assert [each.title for each in document.sections] == ["", *(f"Part {n}" for n in range(6))]
    assert (document.text.count("print(total)"), document.text.count("12.5")) == (6, 12)


def test_a_sentence_carries_the_page_where_it_begins():
    first = ["The survey began in the spring of last year. Its stations recorded the"]
    second = ["temperature of the river every hour. The results came out in May."]
    sentences = read_bytes(drawn(first, second, [], ["It ends here."]), "a.pdf").sentences
    assert [(sentence.text[-12:], sentence.page) for sentence in sentences] == [
        *(("f last year.", 1), (" every hour.", 1), (" out in May.", 2), ("t ends here.", 4))
    ]


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("infra-", "structure", "infrastructure"),
        ("well-", "known", "well-known"),
        ("climate-", "related", "climate-related"),
        ("Anglo-", "French", "Anglo-French"),
        ("COVID-", "19", "COVID-19"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("short-", "and long-term", "short- and long-term"),
        ("re-", "entry", "re-entry"),
    ],
)
def test_hyphens_at_line_ends(head, tail, word):
    lines = [f"The report on re-entry has a long chapter about the {head}", f"{tail} plans of the town."]
    assert read_bytes(drawn(lines), "a.pdf").text.endswith(f"about the {word} plans of the town.")


def test_line_numbers_are_removed():
    sentences = [ENGLISH.format(number, "") for number in range(8)]
    lines = [f"{number} {line}" for number, line in enumerate(textwrap.wrap(" ".join(sentences), 60), 1)]
    assert read_bytes(drawn(lines), "a.pdf").sentence_texts == sentences


def test_a_typescript_is_not_code():
    assert read_bytes(drawn(["The lamps are old."], font="Courier"), "a.pdf").text == "The lamps are old."


def test_slides_keep_their_unpunctuated_lines():
    slides = drawn(["• Lamps fail often", "• Repairs cost too much"], ["• New lamps save power"])
    assert len(read_bytes(slides, "a.pdf")) == 3


def test_a_blank_page_is_an_empty_document():
    assert len(read_bytes(drawn([]), "a.pdf")) == 0


def test_a_password_is_needed_only_if_opening_needs_it():
    with pytest.raises(InputError, match="encrypted"):
        read_bytes(drawn(["It rains."], encrypt="secret"), "a.pdf")
    assert read_bytes(drawn(["It rains."], encrypt=StandardEncryption("", "owner")), "a.pdf").text == "It rains."


@pytest.mark.parametrize("stamp", ["", "Scanned with an app."])
def test_a_scan_is_named(stamp):
    canvas = Canvas(stream := BytesIO())
    canvas.drawImage(ImageReader(Image.new("L", (20, 20))), 0, 0, 595, 842)
    canvas.drawString(20, 20, stamp)
    canvas.save()
    with pytest.raises(InputError, match=r"scanned.*OCR"):
        read_bytes(stream.getvalue(), "a.pdf")


@pytest.mark.parametrize("data", [drawn(["It rains."])[:400], b"<html>Not found</html>"], ids=["cut", "other"])
def test_a_damaged_file_is_named(data):
    with pytest.raises(InputError, match="damaged"):
        read_bytes(data, "a.pdf")


def test_too_many_pages_are_refused():
    pdf = pypdfium2.PdfDocument.new()
    for _ in range(10_001):
        pdf.new_page(100, 100).close()
    pdf.save(stream := BytesIO())
    with pytest.raises(InputError, match="10,000 pages"):
        read_bytes(stream.getvalue(), "a.pdf")


def test_raised_digits_stay_raised_and_a_heading_stays_apart():
    body = "zlib has packed 10{6} files and 2{32} bytes since 1995.{[1]} It errs in 10{-3} runs."
    body = body.replace("{", "<super>").replace("}", "</super>")
    story = [
        platypus.Paragraph("The top-level structure of the library", STYLES["Heading2"]),
        platypus.Paragraph(body, STYLES["Normal"]),
    ]
    platypus.SimpleDocTemplate(stream := BytesIO()).build(story)
    assert read_bytes(stream.getvalue(), "a.pdf").sentence_texts == [
        "The top-level structure of the library",
        "zlib has packed 10⁶ files and 2³² bytes since 1995.[1]",
        "It errs in 10⁻³ runs.",
    ]


def test_bookmarks_give_the_outline_and_printed_numbers_the_labels():
    canvas = Canvas(stream := BytesIO())
    canvas.addPageLabel(0, "ROMAN_LOWER")
    canvas.addPageLabel(1, "ARABIC", 7)
    for number, (title, level) in enumerate([("The river", 0), ("Its stations", 1), ("The results", 0)]):
        for row, line in enumerate([title, ENGLISH.format(number, "")]):
            canvas.drawString(20, 600 - 14 * row, line)
        canvas.bookmarkPage(title)
        canvas.addOutlineEntry(title, title, level)
        canvas.showPage()
    canvas.save()
    document = read_bytes(stream.getvalue(), "a.pdf")
    assert [(each.title, each.level) for each in document.sections] == [
        ("The river", 1),
        ("Its stations", 2),
        ("The results", 1),
    ]
    summary = graphsum.summarize(document, sentences=3)
    assert [(each.page, each.page_label) for each in summary.sentences] == [(1, "i"), (2, "7"), (3, "8")]


@pytest.mark.parametrize("beside_the_text", [False, True])
def test_a_running_header_in_large_type_opens_no_section(beside_the_text):
    canvas = Canvas(stream := BytesIO())
    for page in range(1, 7):
        canvas.setFont("Helvetica-Bold", 14)
        if beside_the_text:
            canvas.drawString(480, 745, "River survey")
        else:
            canvas.drawString(72, 800, f"Gazette of the Water Office / Volume 85 / Notices {4700 + page}")
        canvas.setFont("Helvetica", 9)
        for line in range(30):
            canvas.drawString(72, 750 - 12 * line, ENGLISH.format(30 * page + line, ""))
        canvas.showPage()
    canvas.save()
    document = read_bytes(stream.getvalue(), "survey.pdf")
    assert not document.headings
    assert "Gazette" not in document.text
