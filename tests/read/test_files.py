import gzip
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsum
from graphsum.errors import InputError
from graphsum.read import MAX_BYTES, decode, detect_encoding, read_bytes, read_file

ENGLISH = "Town news\n\nThe sign says “closed” – again. The café on the square\nreopens in June.\n\nIt costs €5.\n"
CHINESE = "水库\n\n县里新建了一座水库。水库可以灌溉三个乡的农田。\n农田的产量因此提高了。村民还在水库旁种了果树。\n"
TRADITIONAL = "水庫\n\n縣裡新建了一座水庫。水庫可以灌溉三個鄉的農田。\n農田的產量因此提高了。村民還在水庫旁種了果樹。\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
BOOK = Path("/usr/share/debian-reference")


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((ENGLISH, encoding) for encoding in [*UNICODE, "cp1252", "utf-16-le", "utf-16-be"]),
        *((CHINESE, encoding) for encoding in [*UNICODE, "gbk", "gb18030"]),
        (TRADITIONAL, "big5"),
        ("Rada zatwierdziła budowę mostu. Prace rozpoczną się wiosną, a podróż będzie krótsza.", "cp1250"),
        ("Το δημοτικό συμβούλιο ενέκρινε τη νέα γέφυρα. Οι εργασίες θα αρχίσουν την άνοιξη.", "cp1253"),
        ("Городской совет одобрил строительство моста. Работы начнутся весной.", "koi8-r"),
    ],
    ids=lambda value: value[:9],
)
def test_encodings_and_line_ends_give_the_same_sentences(text, encoding, line_end, name):
    saved = read_bytes(text.replace("\n", line_end).encode(encoding), name)
    clean = read_bytes(text.encode(), name)
    assert (saved.sentence_texts, saved.sections, saved.language) == (
        clean.sentence_texts,
        clean.sections,
        clean.language,
    )
    assert "".join(saved.text.split()) == "".join(text.split())


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_a_long_ascii_head_does_not_decide(encoding):
    text = "A plain line of text.\n" * 50_000 + CHINESE
    assert decode(text.encode(encoding), "a.txt") == text


def test_offsets_in_plain_text_are_those_of_the_file():
    assert read_bytes(b"It rains.\r\n\r\nWe stay in.", "a.txt").sentences[1].start == 13


def test_an_ascii_sample_may_be_followed_by_utf8():
    assert detect_encoding(b"id,text\n", "a.csv") == "utf-8"


def test_a_named_encoding_overrides_detection():
    assert decode("Łódź leży w Polsce.".encode("cp1250"), "a.txt", "cp1250") == "Łódź leży w Polsce."


@pytest.mark.parametrize("text", [ENGLISH, CHINESE])
def test_utf8_with_a_stray_byte_is_not_misread_as_another_encoding(text):
    with pytest.raises(InputError, match=r"not valid UTF-8.*--encoding"):
        decode(text.encode() * 20 + b"\xff" + text.encode(), "a.txt")


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.pdf", "a.docx", "-"])
def test_an_empty_file_is_an_empty_document(name):
    assert len(read_bytes(b"", name)) == 0


def test_gzip_is_unpacked_and_the_inner_suffix_counts(tmp_path):
    (path := tmp_path / "NOTES.MD.GZ").write_bytes(gzip.compress(b"# Lamps\n\nThey are **new**."))
    assert read_file(path).sentence_texts == ["Lamps", "They are new."]


def test_random_bytes_are_binary():
    generator = random.Random(0)
    for size in [300, 5000] * 150:
        with pytest.raises(InputError, match=r"binary|not valid"):
            read_bytes(generator.randbytes(size), "a.txt")


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"\x7fELF\x02\x01\x01" + bytes(200), {}, "is a binary file"),
        (
            b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)),
            {"encoding": "latin-1"},
            "is a binary file",
        ),
        (b"text", {"encoding": "klingon"}, "unknown encoding 'klingon'"),
        (b"text", {"encoding": "hex"}, "unknown encoding 'hex'"),
        (CHINESE.encode("gbk"), {"encoding": "utf-8"}, "not valid utf-8 at byte 2"),
        (gzip.compress(b"text " * 99)[:-9], {}, "damaged gzip"),
        (b"{\\rtf1\\ansi Text.}", {}, "RTF"),
    ],
    ids=range(7),
)
def test_bad_bytes_give_one_line(data, options, message):
    with pytest.raises(InputError, match=message) as error:
        read_bytes(data, "a.txt", **options)
    assert "\n" not in str(error.value)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: No such file"):
        read_file(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="is a folder"):
        read_file(tmp_path)


def test_a_path_bytes_and_an_open_file_give_one_summary(tmp_path):
    (path := tmp_path / "a.md").write_bytes(data := b"# Lamps\n\nThey are **new**.")
    with path.open("rb") as binary, path.open() as text:
        sources = [
            path,
            graphsum.Document.from_bytes(data, name="a.md"),
            *map(graphsum.Document.from_file, (binary, text)),
        ]
        assert {graphsum.summarize(source).text for source in sources} == {"They are new."}


def test_a_gutenberg_licence_is_no_part_of_the_story(main_text):
    licence, mark = (
        "This eBook is for the use of anyone anywhere at no cost.",
        "*** {} OF THE PROJECT GUTENBERG EBOOK X ***",
    )
    parts = [licence, mark.format("START"), "The river rose in the night.", mark.format("END"), licence]
    assert main_text(read_bytes("\n\n".join(parts).encode(), "a.txt")) == ["The river rose in the night."]


def test_oversize_files_are_refused(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 200,000,000 bytes;"):
        read_file(tmp_path / "big.txt")
    with pytest.raises(InputError, match="bytes when unpacked"):
        read_bytes(gzip.compress(b"a" * 1_000_000) * 201, "big.txt.gz")
    with pytest.raises(InputError, match="30,000,000 characters"):
        read_bytes(b"a " * 15_000_001, "big.md")


@given(
    st.sampled_from([b"", b"%PDF-1.4\n", b"PK\x03\x04", b"\x1f\x8b", b"<html>", b"\xff\xfe", b"WEBVTT\n", b"To: "]),
    st.binary() | st.text("<>/ap#`|-[]\n\x00字。").map(str.encode),
    st.sampled_from(["a.txt", "a.md", "a.html", "a.pdf", "a.docx", "a.epub", "a.srt", "a.vtt", "a.eml"]),
)
def test_any_bytes_give_a_document_or_an_input_error(start, rest, name):
    try:
        document = read_bytes(start + rest, name)
    except InputError as error:
        assert name in str(error)
    else:
        assert document.name == name


def test_plain_text_loads_no_other_reader():
    code = (
        "import sys, graphsum.read; graphsum.read.read_bytes(b'It rains.', 'a.txt');"
        "print(*{'chardet', 'lxml', 'docx', 'pypdfium2', 'pyromark', 'trafilatura'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


@pytest.mark.skipif(not (BOOK / "ch01.zh-cn.html").exists(), reason="needs debian-reference-en and -zh-cn")
@pytest.mark.parametrize("language", ["en", "zh-cn"])
def test_one_real_book_gives_the_same_prose_in_three_formats(language):
    def prose(*paths):
        documents = map(graphsum.Document.from_file, paths)
        lines = (d.sentence_texts[i] for d in documents for i in (d.prose_weights() == 1).nonzero()[0])
        return {"".join(filter(str.isalnum, line)) for line in lines if line.endswith((".", "。"))}

    html = prose(*BOOK.glob(f"*[0-9a].{language}.html"))
    for suffix in ("pdf", "txt.gz"):
        other = prose(BOOK / f"debian-reference.{language}.{suffix}")
        # The PDF words its cross-references differently.
        assert len(html & other) > 0.8 * max(len(html), len(other))
