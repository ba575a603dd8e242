import zipfile
from io import BytesIO

import pptx
import pytest
from PIL import Image

import graphsum
from graphsum.errors import InputError
from graphsum.read import read_bytes
from graphsum.text import Kind

BOX = (0, 0, 900_000, 900_000)


def saved(deck):
    deck.save(stream := BytesIO())
    return stream.getvalue()


def slides():
    deck = pptx.Presentation()
    for title, points in [("Lamps", "Old lamps fail often\nRepairs cost too much"), ("Draft", "Do not show this")]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, points
    slide.element.set("show", "0")
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Plan"
    slide.shapes.add_group_shape().shapes.add_textbox(*BOX).text = "Work begins in March."
    for cell, text in zip(slide.shapes.add_table(1, 2, *BOX).table.iter_cells(), ["North", "120"], strict=True):
        cell.text = text
    return deck


def archive(members):
    with zipfile.ZipFile(stream := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, content in members.items():
            if content is not None:
                packed.writestr(name, content)
    return stream.getvalue()


def chapter(body):
    return f'<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{body}</body></html>'


def book(**changes):
    items = '<item id="b" href="a%20z.xhtml"/><item id="a" href="text/z.xhtml"/><item id="c" href="toc.xhtml"/>'
    spine = "".join(f'<itemref idref="{name}"/>' for name in "cab")
    members = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": f'<package xmlns="http://www.idpf.org/2007/opf">{items}{spine}</package>',
        "OPS/toc.xhtml": chapter('<div epub:type="toc"><p>How the flood came.</p></div>'),
        "OPS/text/z.xhtml": chapter('<h1>The flood</h1><p><a id="p1"/>The river rose in the night.</p>'),
        "OPS/a z.xhtml": chapter("<h1>The bridge</h1><p>By June a new bridge stood there.</p>"),
    }
    return archive(members | changes)


@pytest.mark.parametrize("name", ["a.PPTX", "-"])
def test_shown_slides_are_read_with_their_numbers(name):
    document = read_bytes(saved(slides()), name)
    assert [(each.text, each.kind, each.page) for each in document.sentences] == [
        ("Lamps", Kind.HEADING, 1),
        ("Old lamps fail often", Kind.ITEM, 1),
        ("Repairs cost too much", Kind.ITEM, 1),
        ("Plan", Kind.HEADING, 3),
        ("Work begins in March.", Kind.PROSE, 3),
        ("North | 120", Kind.ROW, 3),
    ]


def test_slides_come_in_the_decks_order_however_their_parts_are_addressed():
    deck = slides()
    listed = deck.element.sldIdLst
    listed.insert(0, listed[-1])
    with zipfile.ZipFile(BytesIO(saved(deck))) as package:
        members = {name: package.read(name) for name in package.namelist()}
    links = "ppt/_rels/presentation.xml.rels"
    absolute = members[links].replace(b'Target="slides/', b'Target="/ppt/slides/')
    assert absolute != members[links]
    document = read_bytes(archive(members | {links: absolute}), "a.pptx")
    assert [(each.text, each.page) for each in document.sentences if each.kind == Kind.HEADING] == [
        ("Plan", 1),
        ("Lamps", 2),
    ]


def test_a_slide_that_is_only_a_picture_is_named():
    deck = slides()
    Image.new("L", (9, 9)).save(picture := BytesIO(), "png")
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_picture(picture, 0, 0)
    assert read_bytes(saved(deck), "a.pptx").warnings == ("pictures with no text could not be read: slide 4 of 4",)


@pytest.mark.parametrize("name", ["a.epub", "-"])
def test_a_book_follows_its_spine(name):
    document = read_bytes(book(), name)
    assert [section.title for section in document.sections if section.title] == ["The flood", "The bridge"]
    assert graphsum.summarize(document, sentences=2).text == (
        "The river rose in the night. By June a new bridge stood there."
    )
    assert "How the flood came." in document.text


def test_a_missing_chapter_is_named():
    document = read_bytes(book(**{"OPS/a z.xhtml": None}), "a.epub")
    assert document.warnings == ("chapters are missing from the file: OPS/a z.xhtml",)


def nested_groups():
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    for _ in range(260):
        shapes = shapes.add_group_shape().shapes
    return saved(deck)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: saved(slides())[:9000], "damaged"),
        (lambda: archive({"ppt/presentation.xml": "<broken"}), "damaged"),
        (lambda: archive({"ppt/big.xml": bytes(200_000_001)}), "bytes when unpacked"),
        (nested_groups, "nested too deeply"),
        (lambda: book()[:500], "damaged"),
        (lambda: book(**{"OPS/book.opf": "<package><itemref idref='x'/></package>"}), "damaged"),
        (lambda: book(**{"OPS/toc.xhtml": chapter("<div>" * 5000 + "Deep.")}), "nested"),
        (lambda: book(**{"OPS/big": bytes(200_000_001)}), "bytes when unpacked"),
        (lambda: book(**{"META-INF/encryption.xml": '<e><CipherReference URI="OPS/toc.xhtml"/></e>'}), "DRM"),
    ],
)
def test_unreadable_files_say_why(make, message):
    with pytest.raises(InputError, match=message) as error:
        read_bytes(make(), "a.epub")
    assert "\n" not in str(error.value)
