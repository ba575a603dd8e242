"""A method that does what a document's first word says, so that tests need not race a real one."""

import os
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

import graphsum
from graphsum.errors import ModelError


@dataclass(frozen=True)
class Scripted(graphsum.Pipeline):
    def summarize(self, documents, budget, query=None):
        text = documents[0].text
        if documents[0].language in os.environ.get("NO_MODEL_FOR", ""):
            raise ModelError("the model is not on this machine")
        if text.startswith("Die"):
            os._exit(9)
        if text.startswith("Fail"):
            warnings.warn(text, stacklevel=1)
            raise KeyError(text)
        if text.startswith("Wait"):
            Path("waiting").touch()
            while not Path("go").exists():
                time.sleep(0.01)
        return super().summarize(documents, budget, query)


SCRIPTED = Scripted(graphsum.load_method("lead").pipeline_for("en").ranker)
