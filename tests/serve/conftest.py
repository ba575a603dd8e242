import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psutil
import pytest

HERE = Path(__file__).parent


def eventually(condition):
    """Wait for another process. The limit only keeps a failure from hanging."""
    for _ in range(1500):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("it never happened")


class Service:
    """The real command, in a process of its own. Its method `scripted` is in scripted_method.py."""

    def __init__(self, folder, arguments, env):
        self.folder, self._log = folder, folder / "log"
        (about := folder / "scripted-1.dist-info").mkdir()
        (about / "METADATA").write_text("Name: scripted\nVersion: 1\n")
        (about / "entry_points.txt").write_text("[graphsum.methods]\nscripted = scripted_method:SCRIPTED\n")
        paths = {"PYTHONPATH": os.pathsep.join(map(str, (folder, HERE))), "GRAPHSUM_TOKEN": ""}
        with self._log.open("wb") as log:
            self.process = psutil.Popen(
                [sys.executable, "-m", "graphsum", "serve", "--port", "0", *map(str, arguments)],
                stdout=log,
                stderr=subprocess.STDOUT,
                env={**os.environ, **paths, **env},
                cwd=folder,
            )

    def connect(self):
        eventually(lambda: "Serving on" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.address, port = re.search(r"(http://127.0.0.1:(\d+)) ", self.log).groups()
        self.port = int(port)
        self.client = httpx.Client(base_url=self.address, timeout=60, trust_env=False)
        return self.client

    @property
    def log(self):
        return self._log.read_text()

    def post(self, headers=None, **body):
        return self.client.post("/summarize", json=body, headers=headers)

    def upload(self, name, content, **fields):
        return self.client.post("/summarize", files={"file": (name, content)}, data=fields)


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    @contextmanager
    def running(*arguments, **env):
        service = Service(tmp_path_factory.mktemp("service"), arguments, env)
        try:
            with service.connect():
                yield service
        finally:
            if service.process.poll() is None:
                service.process.kill()
            service.process.wait()

    return running


@pytest.fixture
def start(serving):
    with ExitStack() as services:
        yield lambda *arguments, **env: services.enter_context(serving(*arguments, **env))


@pytest.fixture(scope="package")
def service(serving):
    with serving("-m", "auto", "-m", "lead", "--jobs", 1, "--max-size", 3) as running:
        yield running
        assert running.log.splitlines()[1:] == [], "no request may be logged"


@pytest.fixture(scope="package")
def locked(serving):
    with serving("--jobs", 1, GRAPHSUM_TOKEN="open-sesame") as running:
        yield running


@pytest.fixture(name="eventually")
def eventually_fixture():
    return eventually
