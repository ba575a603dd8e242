import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import psutil
import pytest

import graphsum
from graphsum import recipes

TEXT = "The river rose. The river flooded the town."
LONG_WAIT = ("Wait here. " + "The river rose again that night. " * 1000).encode()
SCRIPTED = ("--method", "scripted", "--jobs", 1)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_long_requests_neither_hold_up_short_ones_nor_queue_without_end(start):
    service = start(*SCRIPTED)
    with ThreadPoolExecutor(7) as threads:
        long = [threads.submit(service.upload, "long.txt", LONG_WAIT) for _ in range(7)]
        try:
            refused = [each.result() for each in islice(as_completed(long), 3)]
            assert [(each.status_code, each.headers["retry-after"]) for each in refused] == [(503, "1")] * 3
            assert service.post(text=TEXT).status_code == service.upload("a.txt", TEXT.encode()).status_code == 200
            assert sum(each.done() for each in long) == 3
        finally:
            (service.folder / "go").touch()
    assert sorted(each.result().status_code for each in long) == [200] * 4 + [503] * 3


def test_the_service_outlives_its_workers_and_logs_no_document(start, eventually):
    service = start(*SCRIPTED, "--timeout", 2)

    def is_whole_without(old):
        return (
            not set(old) & set(service.process.children()) and service.client.get("/health").json().get("workers") == 2
        )

    for worker in (first := service.process.children()):
        worker.kill()
    eventually(lambda: service.log.count("starting another") == 2 and is_whole_without(first))
    for word, status, cause in (("Fail", 500, "KeyError"), ("Die", 500, "worker died"), ("Wait", 504, "--timeout")):
        response = service.post(text=f"{word} on this confidential text.")
        assert response.status_code == status and cause in response.json()["error"]
        eventually(lambda: service.post(text=TEXT).status_code == 200)
    eventually(lambda: service.log.count("starting another") == 4 and is_whole_without(first))
    assert "scripted_method.py" in service.log and "confidential" not in service.log


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_no_process_is_left_even_in_mid_request(start, eventually, number):
    service = start(*SCRIPTED)
    workers = service.process.children(recursive=True)
    assert len(workers) == 2
    with ThreadPoolExecutor(1) as threads:
        request = threads.submit(service.post, text="Wait for ever.")
        eventually((service.folder / "waiting").exists)
        service.process.send_signal(number)
        assert service.process.wait(60) == (-number if number == signal.SIGKILL else 0)
    eventually(lambda: all(map(has_ended, workers)))
    assert len(service.log.splitlines()) == 1
    assert number == signal.SIGKILL or request.result().status_code == 503


def test_a_recipe_goes_by_its_stem_and_one_missing_model_is_a_warning(start, tmp_path):
    (tmp_path / "news.toml").write_text(recipes.dumps(graphsum.load_method("lead")), encoding="utf-8")
    service = start("--method", tmp_path / "news.toml", *SCRIPTED, NO_MODEL_FOR="zh")
    assert service.log.startswith("Warning: scripted is not ready for zh")
    assert service.post(text=TEXT, sentences=1).json()["summary"] == "The river rose."
    assert service.post(text=TEXT, method="news").status_code == 200
    assert service.post(text=TEXT, method=str(tmp_path / "news.toml")).status_code == 422


def test_a_method_that_cannot_run_ends_the_start(start):
    with pytest.raises(AssertionError, match=r"^Error: the model is not on this machine\n\s*\nassert 1 is None"):
        start(*SCRIPTED, NO_MODEL_FOR="en zh")


def test_a_failed_start_is_one_line(cli, tmp_path):
    def failure(*arguments, **env):
        done = cli("serve", *arguments, env={"GRAPHSUM_TOKEN": "", **env})
        assert done.returncode == 1
        (line,) = done.stderr.splitlines()
        return line

    (tmp_path / "uvicorn.py").write_text("raise ModuleNotFoundError(name='uvicorn')")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = ("--port", taken.getsockname()[1])
        assert f"port {port[1]} is in use" in failure(*port)
        assert "GRAPHSUM_TOKEN" in failure(*port, "--host", "0.0.0.0")
        assert "unknown method" in failure(*port, "--method", "leed")
        assert "pip install '.[serve]'" in failure(*port, PYTHONPATH=str(tmp_path))


@pytest.mark.parametrize("arguments", [["--help"], ["serve", "--help"], ["summarize"]], ids=" ".join)
def test_other_commands_import_no_web_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "graphsum", *arguments]
    done = subprocess.run(command, input=TEXT, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and not imported & {"starlette", "uvicorn", "pydantic", "pandas"}


def test_a_trained_method_goes_by_the_name_of_its_folder(start, tmp_path):
    fruit = ["apples", "pears", "plums", "figs", "dates", "limes"]
    sentences = [
        [f"We sold {name} on day {day}.", "The dividend rose again.", f"Then {name} ran out."]
        for day, name in enumerate(fruit * 2)
    ]
    records = [{"text": " ".join(each), "summary": each[1]} for each in sentences]
    graphsum.train(records, tmp_path / "calls.v2", budget=graphsum.Budget(sentences=1), jobs=1)
    service = start("-m", "lead", "-m", tmp_path / "calls.v2", "--jobs", 1)
    assert (
        service.post(text=records[0]["text"], method="calls.v2", sentences=1).json()["summary"] == records[0]["summary"]
    )
