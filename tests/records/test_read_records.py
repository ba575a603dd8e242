import csv
import gzip
import io
import json
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from graphsum.errors import InputError
from graphsum.records import json_records, read_records, text_of

ROWS = [
    {"id": "1", "text": 'The council met, and agreed; "it is time," said one.\nWork starts in May.'},
    {"id": "2", "text": "市议会周一开会，同意修建一座新桥。新桥将于明年五月通车，居民表示欢迎。"},
    {"id": "3", "text": " Rain fell."},
]


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([rows[0].keys(), *(row.values() for row in rows)])
    return text.getvalue()


def lines(rows=ROWS):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")

    def read(name, content, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(folder / name, **options))

    return read


FORMS = {
    "a.jsonl": lines(),
    "lines.txt": lines(),
    "lines.json": lines(),
    "crlf.jsonl": "\r\n" + lines().replace("\n", "\r\n\r\n"),
    "joined.jsonl": "".join("\ufeff" + lines([row]) for row in ROWS),
    "utf16.jsonl": lines().encode("utf-16"),
    "a.JSONL.GZ": gzip.compress(lines().encode()),
    "list.json": json.dumps(ROWS),
    "indented.json": "\ufeff" + json.dumps(ROWS, indent=2),
    "data.json": json.dumps({"version": 2, "data": ROWS}),
    "other.json": json.dumps({"meta": {"a": 1}, "stories": ROWS}, indent=1),
    "objects.txt": "\n".join(json.dumps(row, indent=1) for row in ROWS),
    "a.csv": table(),
    "a.tsv": table(delimiter="\t"),
    "a.csv.gz": gzip.compress(table().encode()),
    "semicolons.csv": table(delimiter=";").encode("utf-8-sig"),
    "gb.csv": table().encode("gb18030"),
    "unicode.txt": table(delimiter="\t").encode("utf-16"),
    "mac.csv": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "sep.csv": "sep=;\r\n" + table(delimiter=";"),
    "title.csv": "Report;\r\nExported;May\r\n;\r\n\r\n" + table(delimiter=";") + ";\r\n;\r\n",
    "padded.csv": table().replace("\r\n", ",,\r\n"),
    "twice.csv": table(ROWS[:1]) + table(ROWS[1:]),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_reads_as_the_clean_file(read, name):
    assert [record.checked_fields() for record in read(name, FORMS[name])] == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_a_table_longer_than_the_sample(read, encoding):
    rows = [{"id": "0", "text": "A very long cell. " * 70_000}, *ROWS * 5000]
    limit = csv.field_size_limit()
    assert [record.fields for record in read("long.csv", table(rows).encode(encoding))] == rows
    assert csv.field_size_limit() == limit


TEXTS = st.lists(st.text('ab ,;|\t"\n\r\\[]{}', max_size=30), min_size=1, max_size=6)


@given(TEXTS, st.sampled_from(",;\t|"))
def test_what_the_csv_module_writes_comes_back(read, texts, delimiter):
    assume(delimiter != "\t" or not any("\n" in text and "\t" in text for text in texts))  # as in the next test
    rows = [{"id": str(number), "text": text} for number, text in enumerate(texts)]
    assert [record.checked_fields() for record in read("any.csv", table(rows, delimiter=delimiter))] == rows


def test_stray_quotes_that_would_swallow_rows_of_a_tsv_are_reported(read):
    swallowing, last = read("a.tsv", b'id\ttext\n1\t"Go.\n2\tNo.\n3\tIt is 12"\n4\tYes.\n')
    assert "quotation marks" in swallowing.error
    assert last.checked_fields() == {"id": "4", "text": "Yes."}


@given(TEXTS, st.integers(1, 40), st.sampled_from([None, 1]))
def test_a_json_list_comes_back_wherever_its_blocks_end(read, texts, block, indent):
    rows = [{"text": text + "新😀", "score": -1.5e-7, "seen": False} for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_records, "_BLOCK", block)
        assert [record.checked_fields() for record in read("a.json", json.dumps(rows, indent=indent))] == rows


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("text\nOne, two, three.\nFour, five.\n", ["One, two, three.", "Four, five."]),
        ('id\ttext\n1\t"Go," he said.\n2\tNo.\n', ['"Go," he said.', "No."]),
        ('id\ttext\n1\tNo.\n2\t"Go," he said.\n', ["No.", '"Go," he said.']),
        ('id, text\n1, "One two."\n', ["One two."]),
    ],
)
def test_tables_typed_by_hand(read, content, texts):
    assert [record.checked_fields()["text"] for record in read("a.csv", content)] == texts


def test_a_value_is_not_taken_for_the_header(read):
    story = "A story that is a good deal longer than the name of any column would be."
    assert [r.fields for r in read("a.csv", f"kind,story\narticle,{story}\n")] == [{"kind": "article", "story": story}]
    assert read("a.csv", "Title,May\nkind,Story\nx,y\n", text_field="story")[0].fields["Story"] == "y"


def test_a_repeated_column_is_ambiguous(read):
    with pytest.raises(InputError, match="both fit"):
        text_of(read("a.csv", "text,text\na,b\n")[0].fields)


def test_bad_lines_are_named_and_the_rest_is_read(read):
    content = b'{"text": "cut\n\n[1]\n{"text": "\xff"}\n' + b"[" * 100_000 + b'\n{"text": "fine"}'
    records = read("a.jsonl", content, encoding="utf-8")
    assert [(record.number, (record.error or "")[:14]) for record in records] == [
        (1, "not valid JSON"),
        (3, "not a JSON obj"),
        (4, "some bytes are"),
        (5, "not valid JSON"),
        (6, ""),
    ]


def test_one_bad_byte_spoils_one_record(read):
    records = read("a.jsonl", lines().encode() * 20 + b'{"text": "\xe5\xb8"}\n' + lines().encode())
    assert [record.fields for record in records if not record.error] == ROWS * 21


def test_bad_rows_are_named_and_the_rest_is_read(read):
    records = read("a.csv", 'id,text\n1,"two\nlines"\n2,a,b\n3,"a"b\n4,fine\n5,"open\n6,lost\n')
    assert [(record.number, bool(record.error)) for record in records] == [
        (2, False),
        (4, True),
        (5, True),
        (6, False),
        (7, True),
    ]
    assert "up to line 8" in records[-1].error


@pytest.mark.parametrize("content", ['[{"text": "a"}, {"te', '[{"text": "a"}', '[{"text": "a"}] [{}]'])
def test_a_broken_json_list_ends_in_a_bad_record(read, content):
    assert [bool(record.error) for record in read("a.json", content)] == [False, True]


def test_a_line_past_the_limit_is_one_bad_record(read, monkeypatch):
    monkeypatch.setattr(json_records, "MAX_RECORD_CHARACTERS", 50)
    records = read("a.jsonl", lines([{"text": "a"}, {"text": "b" * 200}, {"text": "c"}]))
    assert [(record.number, record.fields.get("text")) for record in records] == [
        (1, "a"),
        (2, None),
        (3, "c"),
    ]


def test_one_object_with_sections_is_one_record(read):
    paper = {"sections": [{"title": "A", "text": "One."}, {"title": "B", "text": "Two."}]}
    assert [record.fields for record in read("a.json", json.dumps(paper))] == [paper]


def test_parquet(tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS * 200), tmp_path / "part-0", row_group_size=70)
    records = list(read_records(tmp_path / "part-0"))
    assert [record.fields for record in records] == ROWS * 200
    assert records[-1].place == "row 600"


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.parquet", b"PAR1 and no more", {}, "damaged Parquet"),
        ("a.jsonl.gz", gzip.compress(lines().encode())[:-20], {}, "damaged gzip"),
        ("a.xlsx", b"PK\x03\x04", {}, "workbook"),
        ("a.csv", bytes(range(256)) * 9, {}, "binary"),
        ("a.csv", b"text\na", {"encoding": "klingon"}, "unknown encoding"),
    ],
)
def test_an_unreadable_file_says_why(read, name, content, options, message):
    with pytest.raises(InputError, match=message):
        read(name, content, **options)


@pytest.mark.parametrize(("name", "write"), [("a.jsonl", lines), ("a.json", json.dumps), ("a.csv", table)])
def test_memory_does_not_grow_with_the_file(tmp_path, name, write):
    peaks = []
    for count in (350, 1400):
        (tmp_path / name).write_text(write([{"text": "Some words. " * 800}] * count))
        tracemalloc.start()
        assert sum(not record.error for record in read_records(tmp_path / name)) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]
