import json
import select
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

TEXT = "The river rose. The river flooded the town."
JSON = {"Content-Type": "application/json"}


def begin(service, headers, body=b""):
    """A request whose body never ends."""
    connection = HTTPConnection("127.0.0.1", service.port, timeout=60)
    connection.putrequest("POST", "/summarize")
    for name, value in headers.items():
        connection.putheader(name, value)
    connection.endheaders(body)
    return closing(connection)


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9", "127.0.0.1:8000", "[::1]:8000"])
def test_loopback_names_are_served(service, host):
    assert service.post({"Host": host, "Origin": f"http://{host}"}, text=TEXT).status_code == 200


@pytest.mark.parametrize("host", ["site.test", "localhost.site.test", "site.test@localhost", "localhost/x", "[", ""])
def test_other_hosts_are_refused(service, host):
    assert service.post({"Host": host}, text=TEXT).status_code == 403
    assert service.client.get("/", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["https://site.test", "null", "http://127.0.0.1:1", ""])
def test_other_origins_are_refused(service, origin):
    response = service.post({"Origin": origin}, text=TEXT)
    assert response.status_code == 403 and "access-control-allow-origin" not in response.headers


def test_a_token_is_needed_for_all_but_the_page_and_the_health_check(locked):
    right = {"Authorization": "Bearer open-sesame"}
    for wrong in ("", "Bearer", "Bearer open", "Basic open-sesame", "Bearer 芝麻".encode()):
        assert locked.post({"Authorization": wrong}, text=TEXT).status_code == 401
    assert locked.post({**right, "Host": "summaries.test"}, text=TEXT).status_code == 200
    assert locked.post({**right, "Origin": "https://site.test"}, text=TEXT).status_code == 403
    assert [locked.client.get(path).status_code for path in ("/", "/health", "/openapi.json")] == [200, 200, 401]
    assert "open-sesame" not in locked.client.get("/").text + locked.log


def test_a_large_body_is_refused_before_it_is_sent(service):
    with begin(service, {**JSON, "Content-Length": 3_000_001}) as connection:
        response = connection.getresponse()
        assert response.status == 413 and "3 MB" in json.load(response)["error"]


@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data; boundary=b"])
def test_a_chunked_body_is_refused_at_the_limit(service, kind):
    chunk = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n' + b"a" * 3_000_000
    headers = {"Content-Type": kind, "Transfer-Encoding": "chunked"}
    with begin(service, headers, b"%x\r\n%s\r\n" % (len(chunk), chunk)) as connection:
        assert connection.getresponse().status == 413


def test_a_client_that_sends_everything_first_still_gets_the_refusal(service):
    assert service.upload("a.txt", b"a" * 30_000_000).status_code == 413
    with pytest.raises(HTTPError, match="413"):
        build_opener(ProxyHandler({})).open(Request(f"{service.address}/summarize", b" " * 30_000_000, JSON))


def test_stalled_uploads_are_held_in_bounded_memory_and_not_on_disk(service, eventually):
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n' + b"a" * 2_900_000
    headers = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": 3_000_000}
    files = service.process.open_files()
    with ExitStack() as stack:
        connections = [stack.enter_context(begin(service, headers, part)) for _ in range(9)]
        stalled = {each.sock: each for each in connections}
        answered, _, _ = select.select(stalled, [], [], 60)
        assert stalled[answered[0]].getresponse().status == 503
        assert service.post(text=TEXT).status_code == 200
        assert [file.path for file in service.process.open_files()] == [file.path for file in files]
    eventually(lambda: service.client.post("/summarize", content=b" " * 2_900_000, headers=JSON).status_code == 422)
