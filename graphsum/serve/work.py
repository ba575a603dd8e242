"""What a worker process does with a request."""

import json
import logging
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from importlib import import_module
from importlib.resources import files
from typing import NamedTuple

from graphsum.api import load_method, with_outline
from graphsum.errors import InputError, ModelError, SettingError
from graphsum.formats import MEDIA_TYPES, rendered
from graphsum.method.pipeline import Method
from graphsum.read import read_bytes
from graphsum.select import Budget
from graphsum.text import Document

from .replies import Refusal, Reply, report_fault


class Upload(NamedTuple):
    data: bytes
    name: str
    """Only a label, and a hint at the format."""


class Task(NamedTuple):
    source: str | Upload
    method: str
    budget: Budget
    query: str | None
    section: str | None
    outline: int | None
    language: str | None
    clauses: bool | None
    format: str


@dataclass(frozen=True, eq=False)
class Summarizer:
    methods: Mapping[str, Method]

    def __call__(self, task: Task | None) -> Reply | list[str]:
        """The reply to a task. A worker's first call is with None, and gives the warnings of its warm-up."""
        if task is None:
            return self._warm_up()
        try:
            return self._reply(task)
        except (InputError, SettingError) as error:
            return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error)).reply
        except ModelError as error:
            return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, str(error)).reply
        except Exception as error:
            return report_fault(error)

    def _reply(self, task: Task) -> Reply:
        if isinstance(task.source, Upload):
            document = read_bytes(task.source.data, task.source.name, language=task.language)
        else:
            document = Document.from_text(task.source, task.language)
        if task.section is not None:
            document = document.section(task.section)
        method = _shaped(self, task.method, task.clauses, task.outline)
        (summary,) = method.summarize([document], task.budget, task.query)
        body = rendered(summary, task.format).removesuffix("\n") + "\n"
        return Reply(body.encode(errors="replace"), MEDIA_TYPES[task.format], warnings=tuple(summary.warnings))

    def _warm_up(self) -> list[str]:
        # The warnings and logs of the readers' libraries may quote a document.
        warnings.simplefilter("ignore")
        logging.disable()
        import_module("graphsum.read.pdf")
        samples = json.loads((files(__package__) / "assets" / "warm_up.json").read_bytes())
        problems = []
        for name, method in self.methods.items():
            failures = {}
            for language, text in samples.items():
                try:
                    rendered(method.summarize([Document.from_text(text, language)], Budget(sentences=1))[0], "html")
                except ModelError as error:
                    failures[language] = error
                    continue
                # Some models serve only questions. If one is missing, the request that needs it says so.
                with suppress(ModelError):
                    method.summarize([Document.from_text(text, language)], Budget(sentences=1), text[:40])
            # A machine with no network may hold the model of one language only.
            if len(failures) == len(samples):
                raise next(iter(failures.values()))
            problems += [f"{name} is not ready for {language}: {error}" for language, error in failures.items()]
        return problems


@lru_cache(maxsize=64)
def _shaped(summarizer: Summarizer, name: str, clauses: bool | None, outline: int | None) -> Method:
    """Changing a setting takes longer than summarizing an article."""
    settings = None if clauses is None else {"clauses": clauses}
    return load_method(summarizer.methods[name], with_outline(settings, outline))
