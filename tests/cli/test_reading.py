"""`graphsum text`, warnings about what was not read, and web addresses."""

import json
import shutil
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import graphsum
from graphsum.cli import download
from graphsum.errors import InputError

SCANNED = Path(__file__).parents[1] / "read" / "cases" / "mostly_scanned.pdf"
NOTE = (
    "# Lamps\n\nThe lamps are **old**.\n\n## Cost\n\n| Lamp | Price |\n|-|-|\n| North | 120 |\n\nThey cost too much.\n"
)
GERMAN = "<p>Die Brücke über den Fluß öffnet im März.</p>"


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = {
            "/note": (200, {"Content-Type": "text/markdown"}, NOTE.encode()),
            "/%E7%AC%94%E8%AE%B0.md?a=1": (200, {}, NOTE.encode()),
            "/latin": (200, {"Content-Type": "text/html; charset=iso-8859-1"}, GERMAN.encode("latin-1")),
            "/moved": (302, {"Location": "/note"}, b""),
            "/to-file": (302, {"Location": Path(__file__).as_uri()}, b""),
            "/huge": (200, {"Content-Length": "200000001"}, b""),
            "/cut": (200, {"Content-Length": "5000"}, b"It rains."),
            "/slow": (200, {}, b""),
        }.get(self.path, (404, {}, b"Not here."))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        for _ in range(20 * (self.path == "/slow")):
            self.wfile.write(b"a")
            time.sleep(0.05)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_text_prints_the_outline_and_every_passage(cli, tmp_path):
    (path := tmp_path / "a.md").write_text(NOTE)
    assert cli("text", path).stdout.strip().split("\n\n") == [
        *("- Lamps\n  - Cost", "# Lamps", "The lamps are old.", "## Cost"),
        *("[row?] Lamp | Price", "[row?] North | 120", "They cost too much."),
    ]
    assert cli("text", path, "--outline").stdout == "- Lamps\n  - Cost\n"
    found = json.loads(cli("text", path, "--format", "json").stdout)
    assert found["outline"][0]["children"][0]["title"] == "Cost"
    assert [each["kind"] for each in found["passages"]] == ["heading", "prose", "heading", "row", "row", "prose"]


def test_scanned_pages_are_named_through_every_interface(cli, tmp_path):
    (folder := tmp_path / "in").mkdir()
    scan = Path(shutil.copy(SCANNED, folder))
    with pytest.warns(graphsum.GraphsumWarning, match="pages 2-5"):
        (warning,) = graphsum.summarize(scan).warnings
    done = cli("summarize", scan, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["warnings"]) == (0, [warning])
    assert done.stderr.count("pages 2-5") == cli("text", scan).stderr.count("pages 2-5") == 1
    cli("batch", folder, "-o", tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text())["warnings"] == [warning]


@pytest.mark.parametrize("path", ["/note", "/moved", "/笔记.md?a=1"])
def test_an_address_is_read_like_a_file(cli, site, path):
    assert cli("summarize", site + path, "--sentences", "2").stdout == "The lamps are old. They cost too much.\n"


def test_the_charset_that_a_server_states_is_used(site):
    assert download.read_address(f"{site}/latin", None, None).text == GERMAN[3:-4]


@pytest.mark.parametrize(
    ("path", "message"),
    [("/gone", "404"), ("/to-file", "not allowed"), ("/huge", "limit of 200,000,000"), ("/cut", "cannot fetch")],
)
def test_a_failed_download_gives_one_line(cli, site, path, message):
    done = cli("summarize", site + path)
    assert (done.returncode > 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1)
    assert message in done.stderr


def test_a_trickling_server_meets_the_time_limit(site, monkeypatch):
    monkeypatch.setattr(download, "DOWNLOAD_SECONDS", 0.3)
    with pytest.raises(InputError, match="took longer"):
        download.read_address(f"{site}/slow", None, None)


def test_python_takes_an_address_for_text(site):
    assert graphsum.summarize(f"{site}/note").text == f"{site}/note"
