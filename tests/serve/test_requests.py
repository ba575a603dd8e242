import json
import re
import shlex
import shutil
import subprocess
from io import BytesIO
from pathlib import Path

import jsonschema
import pytest
from reportlab.pdfgen.canvas import Canvas

import graphsum

ROOT = Path(__file__).resolve().parents[2]
HANDBOOK = ROOT / "samples" / "handbook.md"
TEXT = "The river rose. The river flooded the town."


def error_of(response, status):
    assert response.status_code == status, response.text
    (line,) = response.json()["error"].splitlines()
    return line


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sentences": 2, "query": "How do crews find a hidden leak?"},
        {"words": 40, "method": "lead"},
        {"chars": 200, "language": "de"},
        {"ratio": 0.3, "outline": 1},
        {"ratio": 1, "query": None},
    ],
    ids=str,
)
def test_json_and_forms_give_what_the_library_gives(service, english, options):
    expected = graphsum.summarize(english, **options).to_dict()
    assert service.post(text=english, **options).json() == expected
    assert service.upload("en.txt", english.encode(), **options).json() == expected


def test_clauses_hold_for_one_request_only(service, chinese):
    cut, plain = (graphsum.summarize(chinese, chars=30, settings={"clauses": each}).text for each in (True, False))
    assert service.post(text=chinese, chars=30, clauses=True).json()["summary"] == cut != plain
    assert service.post(text=chinese, chars=30).json()["summary"] == plain


@pytest.mark.parametrize(("form", "kind"), [("text", "plain"), ("markdown", "markdown"), ("html", "html")])
def test_each_format_is_what_the_command_prints(service, cli, form, kind):
    response = service.upload(HANDBOOK.name, HANDBOOK.read_bytes(), format=form, outline=1)
    assert response.headers["content-type"] == f"text/{kind}; charset=utf-8"
    assert (
        response.text == cli("summarize", HANDBOOK.name, "--format", form, "--outline", 1, cwd=HANDBOOK.parent).stdout
    )


def test_a_section_of_a_file(service):
    title = graphsum.Document.from_file(HANDBOOK).sections[-1].title
    expected = graphsum.summarize(HANDBOOK, section=title).to_dict()
    assert service.upload(HANDBOOK.name, HANDBOOK.read_bytes(), section=title).json() == expected


def test_a_pdf_keeps_its_pages(service):
    canvas = Canvas(file := BytesIO())
    for line in ("The river rose all night long.", "The town was flooded by the morning."):
        canvas.drawString(72, 400, line)
        canvas.showPage()
    canvas.save()
    assert [each["page"] for each in service.upload("a", file.getvalue(), sentences=2).json()["sentences"]] == [1, 2]


def test_a_path_or_an_address_is_only_text(service):
    for text in (str(HANDBOOK), f"{service.address}/health"):
        assert service.post(text=text).json()["summary"] == text
    assert service.upload(str(HANDBOOK), TEXT.encode(), sentences=2).json()["summary"] == TEXT


def test_warnings_reach_a_header(service):
    response = service.post(text=TEXT, query="zebra", format="text")
    assert "matches nothing" in json.loads(response.headers["graphsum-warnings"])[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"text": None}, "no document"),
        ({"text": 5}, "text: "),
        ({"sentences": 0}, "sentences: "),
        ({"sentences": True}, "sentences: "),
        ({"words": 10**30}, "words: "),
        ({"words": 5, "chars": 9}, "only one length"),
        ({"format": "pdf"}, "format: "),
        ({"language": "klingon"}, "unknown language"),
        ({"section": "Budget"}, "section"),
        ({"sentence": 2}, "did you mean 'sentences'"),
        ({"settings": {"encoder": "tfidf"}}, "unknown option 'settings'"),
        ({"tokenizer": "tokenizer.json"}, "unknown option 'tokenizer'"),
        ({"method": "textrank"}, "choose from: auto, lead"),
        ({"method": str(ROOT / "tests/released/0.1.0/recipes/lead.toml")}, "choose from: auto, lead"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_option_gets_one_line(service, options, cause):
    assert cause in error_of(service.post(**{"text": TEXT, **options}), 422)


@pytest.mark.parametrize(
    ("kind", "body", "status"),
    [
        *[("application/json", body, 422) for body in (b"", b"{", b"[]", b"[" * 100_000, b'{"text": "\xff"}')],
        ("application/json", b'{"text": "a", "ratio": NaN}', 422),
        ("text/plain", b"A text.", 415),
        ("multipart/form-data", b"", 400),
        ("multipart/form-data; boundary=b", b"no form", 400),
        (
            "multipart/form-data; boundary=b",
            b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nCut o',
            400,
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_one_line(service, kind, body, status):
    assert error_of(service.client.post("/summarize", content=body, headers={"Content-Type": kind}), status)


def test_a_bad_upload_gets_one_line(service):
    assert error_of(service.upload("C:\\letters\\年报.pdf", b"%PDF-1.7 and no more"), 422).startswith("年报.pdf")
    assert "a.docx" in error_of(service.upload("a.docx", b"PK\x03\x04 and no more"), 422)
    assert "only one" in error_of(service.upload("a.txt", b"A text.", text=TEXT), 422)
    assert "file=@" in error_of(service.client.post("/summarize", files={"file": (None, "a.txt")}), 422)
    assert "files" in error_of(service.client.post("/summarize", files=[("file", b"One."), ("file", b"Two.")]), 400)


def test_a_wrong_address_gets_one_line(service):
    assert "POST /summarize" in error_of(service.client.get("/summarize"), 405)
    assert "/openapi.json" in error_of(service.client.get("/docs"), 404)
    assert "in the body" in error_of(service.client.post("/summarize?words=5", json={"text": TEXT}), 422)


def test_the_description_fits_real_requests_and_replies(service, english):
    operation = service.client.get("/openapi.json").json()["paths"]["/summarize"]["post"]
    asked = operation["requestBody"]["content"]["application/json"]["schema"]
    good, bad = {"text": english, "outline": 1, "method": "lead"}, {"text": english, "method": "far"}
    for body in (good, {"text": english, "query": "zebra"}, bad):
        response = service.post(**body)
        answered = operation["responses"][str(response.status_code)]["content"]["application/json"]["schema"]
        jsonschema.validate(response.json(), {**answered, "additionalProperties": False})
        assert jsonschema.Draft202012Validator(asked).is_valid(body) == response.is_success == (body is not bad)


@pytest.mark.skipif(not shutil.which("curl"), reason="no curl on PATH")
def test_the_manuals_curl_commands(service, tmp_path, english):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    manual = (ROOT / "docs" / "integrations.md").read_text(encoding="utf-8")
    lines = re.findall("^curl .*", manual.replace("http://127.0.0.1:8000", service.address), re.MULTILINE)
    as_json, as_text, _ = (
        subprocess.check_output([*shlex.split(line), "--fail", "--noproxy", "*"], cwd=tmp_path) for line in lines
    )
    assert json.loads(as_json) == graphsum.summarize(TEXT, sentences=1).to_dict()
    assert as_text.decode() == graphsum.summarize(english, words=60).text + "\n"
    assert '<html lang="zh">' in (tmp_path / "summary.html").read_text(encoding="utf-8")
