"""Install graphsum outside the checkout, in new environments, and use it as its README says.

By default the wheel, with no extra and then with serve.
With --all, also the sdist, a git URL of the last commit, and the neural extra.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
OFFLINE = """
import sys

def refuse(event, arguments):
    assert not event.startswith(("socket.connect", "socket.getaddrinfo")), "auto reached for the network"

sys.addaudithook(refuse)
import graphsum
from importlib.resources import files

assert files("graphsum").joinpath("py.typed").is_file() and files("graphsum_plugins").joinpath("py.typed").is_file()
for path in sys.argv[1:]:
    assert len(graphsum.summarize(graphsum.Document.from_file(path), sentences=2).sentences) == 2
"""


def run(*command: object, cwd: Path, status: int = 0) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode != status:
        raise SystemExit(f"{command} gave status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stderr if status else done.stdout


def check_service(graphsum: Path, place: Path) -> None:
    with subprocess.Popen([graphsum, "serve", "--port", "0"], cwd=place, stderr=subprocess.PIPE, text=True) as service:
        try:
            line = service.stderr.readline()
            assert line.startswith("Serving on"), line
            with build_opener(ProxyHandler({})).open(line.split()[2]) as page:
                assert b"<textarea" in page.read()
        finally:
            service.terminate()


def check(source: str, place: Path, neural: bool) -> None:
    place.mkdir()
    python, graphsum = place / "venv/bin/python", place / "venv/bin/graphsum"
    english, chinese = ROOT / "samples/en.txt", ROOT / "samples/zh.txt"
    run(sys.executable, "-m", "venv", "venv", cwd=place)
    run(python, "-m", "pip", "install", source, cwd=place)
    run(python, "-c", OFFLINE, english, chinese, cwd=place)
    listing = run(graphsum, "methods", cwd=place)
    assert "c2f-far" in listing and "failed to load" not in listing
    assert "<script" in run(graphsum, "summarize", chinese, "--format", "html", cwd=place)
    (place / "pairs.jsonl").write_text(json.dumps({"text": "The geese flew.", "summary": "A goose flies."}))
    assert "ROUGE-1" in run(graphsum, "evaluate", "pairs.jsonl", cwd=place)
    assert "'.[neural]'" in run(graphsum, "summarize", english, "-m", "c2f-far", cwd=place, status=1)
    assert "'.[serve]'" in run(graphsum, "serve", cwd=place, status=1)
    if not source.startswith("git+"):
        run(python, "-m", "pip", "install", f"{source}[serve]", cwd=place)
        check_service(graphsum, place)
    if neural:
        pinned = re.findall(r"torch==.*", (ROOT / "setup.cfg").read_text())
        run(python, "-m", "pip", "install", *pinned, cwd=place)
        run(python, "-m", "pip", "install", f"{source}[neural]", cwd=place)
        assert run(graphsum, "summarize", english, "-m", "c2f-far", cwd=place).strip()
        assert run(graphsum, "summarize", chinese, "-m", "hge", cwd=place).strip()
    print(f"{place.name}: works{', also with [neural]' * neural}")


with TemporaryDirectory() as folder:
    scratch, everything = Path(folder), "--all" in sys.argv
    # The wheel is built from the sdist, so this checks that one too has every file.
    run(sys.executable, "-m", "build", "--outdir", scratch, ROOT, cwd=scratch)
    check(str(next(scratch.glob("*.whl"))), scratch / "wheel", neural=everything)
    if everything:
        check(str(next(scratch.glob("*.tar.gz"))), scratch / "sdist", neural=False)
        check(f"git+{ROOT.as_uri()}", scratch / "git", neural=False)
