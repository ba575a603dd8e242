import shutil
from itertools import count
from pathlib import Path

import pytest

from graphsum import Document

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--disable-gpu",
]


@pytest.fixture(scope="session")
def samples():
    return {language: Document.from_file(SAMPLES / f"{language}.txt") for language in ("en", "zh")}


@pytest.fixture(scope="session")
def hostile():
    """Sentences that would do something if they were ever taken for markup."""
    return [
        "Pumps </script><script>window.ran = 1</script> move the water.",
        'Valves <img src="missing.png" onerror="window.ran = 1"> stop the water.',
        "Tanks <!-- <script> hold &amp; $script ${data} {count} $x^$ the water.",
        "Meters \x1b[2J\x00\x9b \u202e \ud800 \uffff count the water.",
        "Pipes 😀𠮷 \"></iframe><b id='bold'>carry</b> the water.",
    ]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def open_page(browser, tmp_path):
    """Open HTML as a file. Any script error, policy violation or request for another file fails the test."""
    problems, contexts, numbers = [], [], count()

    def open_html(html, width=1360, height=800, **options):
        path = tmp_path / f"{next(numbers)}.html"
        path.write_text(html, encoding="utf-8")
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
        page.goto(path.as_uri())
        return page

    open_html.problems = problems
    yield open_html
    for context in contexts:
        context.close()
    assert problems == []
