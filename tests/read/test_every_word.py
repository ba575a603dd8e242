"""Every visible word of a generated file is in its document, once and in order. Hidden words are not."""

import re
from io import BytesIO
from itertools import count

import docx
import pptx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from graphsum.read import read_bytes


def markup(lines, inline, blocks):
    """Nested markup. Each @ stands for a visible word, and each `{}` of a form for what it wraps."""

    def wrapped(forms):
        return lambda inner: st.builds(
            str.format, st.sampled_from(forms), st.lists(inner, min_size=1, max_size=3).map("".join)
        )

    words = st.recursive(st.sampled_from(inline[0]), wrapped(inline[1]), max_leaves=4)
    block = st.recursive(wrapped(lines)(words), wrapped(blocks), max_leaves=6)
    return st.lists(block, min_size=1, max_size=6).map("".join)


def numbered(text):
    numbers = count()
    return re.sub("@", lambda _: f"word{next(numbers)}x", text)


def check(source, data, name):
    text = " ".join(read_bytes(data, name).sentence_texts)
    assert re.findall(r"word\d+x|secret", text) == re.findall(r"word\d+x", source)


def saved(file):
    file.save(stream := BytesIO())
    return stream.getvalue()


HTML = markup(
    ["<p>{}</p>", "<h2>{}</h2>", "<pre>{}</pre>", "{}<br>", "<button>{}</button>"],
    (
        ["@ ", "@. ", "<span hidden>secret</span>", "<!-- secret -->"],
        ["<b>{}</b>", "<a href=a>{}</a>", "<x-y>{}</x-y>"],
    ),
    [
        *(f"<{tag}>{{}}</{tag}>" for tag in ("div", "nav", "aside", "footer", "article", "main", "blockquote", "form")),
        "<ul><li>{}</li></ul>",
        "<table><tr><td>@</td><td>{}</td></tr></table>",
        "<figure>{}<figcaption>@</figcaption></figure>",
        '<div class="sidebar">{}</div><script>secret</script>',
    ],
)


@given(HTML.map(numbered))
def test_html(body):
    check(body, f"<html><body><p>A page.</p>{body}</body></html>".encode(), "a.html")


WORDS = st.lists(
    st.sampled_from(["@", "@.", "**@**", "`@`", "[@](secret)", "@ <!-- secret -->"]), min_size=1, max_size=9
)
BLOCKS = [
    "{}",
    "## {}",
    "{}\n---",
    "```\n{{}}@\n```",
    "| @ | @ |\n|-|-|\n| {} | @ |",
    "    @ @",
    "<div>@</div>",
    "- [ ] {}",
]


def nested(block, marks):
    for mark in marks:
        block = mark + block.replace("\n", "\n" + (mark if mark == "> " else " " * len(mark)))
    return block


@given(
    st.lists(
        st.builds(
            nested,
            st.builds(str.format, st.sampled_from(BLOCKS), WORDS.map(" ".join)),
            st.lists(st.sampled_from(["> ", "- ", "1. "]), max_size=12),
        ),
        min_size=1,
        max_size=6,
    )
    .map("\n\nThen.\n\n".join)
    .map(numbered)
)
def test_markdown(text):
    check(text, text.encode(), "a.md")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text} </w:t></w:r>'


WRAPPERS = ["<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>", "<w:customXml>{}</w:customXml>", "<w:new>{}</w:new>"]
DOCX = markup(
    [f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{{}}</w:p>' for style in ("Normal", "Heading1", "Caption")],
    (
        [run("@"), run("@."), run("@", "<w:b/>"), run("secret", "<w:vanish/>"), f"<w:del>{run('secret')}</w:del>"],
        [*WRAPPERS, *(f"<w:{tag}>{{}}</w:{tag}>" for tag in ("ins", "hyperlink", "smartTag", "fldSimple", "moveTo"))],
    ),
    [*WRAPPERS, f"<w:tbl><w:tr><w:tc><w:p>{run('@')}</w:p></w:tc><w:tc>{{}}</w:tc></w:tr></w:tbl>"],
)


@settings(max_examples=50)
@given(DOCX.map(numbered))
def test_docx(body):
    document = docx.Document()
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>")
    check(body, saved(document), "a.docx")


@settings(max_examples=50)
@given(st.lists(st.lists(st.tuples(st.integers(0, 3), st.booleans(), st.text("@. \n\v")), max_size=4), max_size=3))
def test_pptx(slides):
    deck, box = pptx.Presentation(), (0, 0, 900_000, 900_000)
    source = numbered("|".join(f"@|{'|'.join(['', *(text for *_, text in shapes)])}" for shapes in slides))
    texts = iter(source.split("|"))
    for shapes in slides:
        slide = deck.slides.add_slide(deck.slide_layouts[5])
        slide.shapes.title.text = next(texts) + next(texts)
        for depth, is_table, _ in shapes:
            parent = slide.shapes
            for _ in range(depth * (not is_table)):
                parent = parent.add_group_shape().shapes
            (parent.add_table(1, 2, *box).table.cell(0, 1) if is_table else parent.add_textbox(*box)).text = next(texts)
    check(source, saved(deck), "a.pptx")
