import zipfile
from io import BytesIO

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from graphsum.errors import InputError
from graphsum.read import read_bytes


def saved(document):
    document.save(stream := BytesIO())
    return stream.getvalue()


def archive(members, start=b""):
    with zipfile.ZipFile(stream := BytesIO(start), "a", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize("name", ["a.docx", "-"])
def test_only_prose_is_ranked_and_the_rest_is_kept(name, main_text):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "A running header."
    document.add_heading("New lamps", 0)
    document.add_paragraph("Why lamps fail.\t3", document.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH))
    document.add_paragraph("The lamps are old. They fail often.")
    document.add_paragraph("Lamps by street.", "Caption")
    for cell in document.add_table(2, 2)._cells:
        cell.text = "A value."
    document.add_paragraph().add_run("lamps.replace().").font.name = "Courier New"
    document.add_paragraph().add_run("Schedule").bold = True
    document.add_paragraph("Work begins in March.", "List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "A framed note is prose."
    document.add_heading("References", 1)
    document.add_paragraph("Doe, J. (2019). Street lamps. Oxford.")
    found = read_bytes(saved(document), name)
    assert [section.title for section in found.sections] == ["New lamps", "Schedule", "References"]
    assert main_text(found) == [
        "The lamps are old.",
        "They fail often.",
        "Work begins in March.",
        "A framed note is prose.",
    ]
    assert all(text in found.text for text in ("Lamps by street.", "A value. | A value.", "lamps.replace().", "Oxford"))


def test_tracked_changes_are_accepted_and_hidden_text_is_skipped():
    document = docx.Document()
    content = """<w:sdtContent><w:p><w:r><w:t>工程在</w:t></w:r>
        <w:del><w:r><w:delText>三月</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>四月</w:t></w:r></w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>秘密</w:t></w:r>
        <w:hyperlink><w:r><w:t>开工。</w:t></w:r></w:hyperlink></w:p></w:sdtContent>"""
    document.element.body.insert(0, parse_xml(f"<w:sdt {nsdecls('w')}>{content}</w:sdt>"))
    assert read_bytes(saved(document), "a.docx").text == "工程在四月开工。"


def test_a_typescript_is_not_code():
    document = docx.Document()
    document.add_paragraph().add_run("The lamps are old.").font.name = "Courier New"
    assert read_bytes(saved(document), "a.docx").text == "The lamps are old."


def test_a_blank_document_is_empty():
    assert len(read_bytes(saved(docx.Document()), "a.docx")) == 0


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda whole: whole[: len(whole) // 2], "damaged"),
        (lambda whole: whole[:2000] + bytes(4000) + whole[6000:], "damaged"),
        (lambda whole: archive({"word/document.xml": "<broken"}), "damaged"),
        (lambda whole: archive({"notes.txt": "Text."}), "not a Word document"),
        (lambda whole: archive({"word/big.xml": bytes(200_000_001)}, whole), "bytes when unpacked"),
        (lambda whole: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (lambda whole: b"\xd0\xcf\x11\xe0" + bytes(500), "old binary Office format"),
    ],
)
def test_unreadable_files_say_why(make, message):
    with pytest.raises(InputError, match=message):
        read_bytes(make(saved(docx.Document())), "a.docx")


def test_a_raised_note_mark_does_not_change_a_number():
    document = docx.Document()
    paragraph = document.add_paragraph("We enrolled 250")
    paragraph.add_run("3").font.superscript = True
    paragraph.add_run(" sick").font.strike = True
    paragraph.add_run(" patients.")
    assert read_bytes(saved(document), "a.docx").text == "We enrolled 250³ patients."
