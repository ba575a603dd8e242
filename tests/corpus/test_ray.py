import socket
import subprocess
import sys

import pytest

pytest.importorskip("ray")

# Small windows, so that there are several; and a look at Ray's processes while it runs.
PROGRAM = """
import ipaddress, sys, psutil
from graphsum.corpus import ray_data, summarize_many

ray_data._WINDOW_BYTES_PER_CORE = 150_000
results = summarize_many(sys.argv[1], words=30, jobs=2, ray="local")
first = next(results)
hosts = []
for process in psutil.Process().children(recursive=True):
    try:
        assert not any(word.endswith("dashboard.py") for word in process.cmdline())
        hosts += [ipaddress.ip_address(link.laddr.ip) for link in process.net_connections()]
    except psutil.NoSuchProcess:
        pass
assert hosts and all((getattr(host, "ipv4_mapped", None) or host).is_loopback for host in hosts), hosts
assert [first, *results] == list(summarize_many(sys.argv[1], words=30, jobs=1))
assert not sys.modules["ray"].is_initialized()
"""


def test_a_local_ray_stays_on_loopback_and_gives_the_local_results(write_corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    source = write_corpus(tmp_path / "in.jsonl", 400)
    done = subprocess.run([sys.executable, "-c", PROGRAM, source], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_cluster_that_is_not_there_gives_one_line(write_corpus, tmp_path, cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        done = cli("batch", write_corpus(tmp_path / "in.jsonl", 2), "--ray", address)
    (message,) = done.stderr.splitlines()
    assert (done.returncode, f"cannot use Ray at '{address}'" in message) == (1, True)
