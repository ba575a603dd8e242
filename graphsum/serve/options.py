"""All that a request may say. None of it can name a path, an address, a recipe or a model."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from graphsum.errors import SettingError, require, unknown
from graphsum.formats import Format
from graphsum.select import Budget

from .work import Task, Upload

_Count = Annotated[int, Field(ge=1, le=1_000_000_000)]


class Options(BaseModel):
    """Give at most one of sentences, words, chars and ratio. It is a ceiling on the summary's text."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, description="The document, as plain text.")
    method: str | None = Field(None, max_length=255, description="By default the first that the service offers.")
    sentences: _Count | None = None
    words: _Count | None = Field(None, description="Each Han character is one.")
    chars: _Count | None = None
    ratio: float | None = Field(None, gt=0, le=1, description="A share of the document's words.")
    query: str | None = Field(None, max_length=10_000, description="A question to steer the summary toward.")
    section: str | None = Field(None, max_length=1000, description="The title or number of the one section to read.")
    outline: int | None = Field(None, ge=0, le=100, description="Levels of sections in an overview; 0 for none.")
    language: str | None = Field(None, max_length=35, description="An ISO 639-1 code. By default it is detected.")
    clauses: bool | None = Field(None, description="If the best sentence is too long, take its best run of clauses.")
    format: Format = "json"

    @classmethod
    def of(cls, given: bytes | Mapping[str, Any]) -> Options:
        """From JSON, whose types must be right, or from a form's fields, which are all strings."""
        try:
            if isinstance(given, Mapping):
                return cls.model_validate(given)
            return cls.model_validate_json(given, strict=True)
        except ValidationError as error:
            first = error.errors(include_input=False, include_url=False)[0]
        if not first["loc"]:
            raise SettingError(f'{first["msg"]}; send an object such as {{"text": "..."}}, in UTF-8')
        if first["type"] == "extra_forbidden":
            raise unknown("option", str(first["loc"][0])[:100], cls.model_fields)
        raise SettingError(f"{first['loc'][0]}: {first['msg']}")

    def task(self, upload: Upload | None, methods: Collection[str]) -> Task:
        source = upload or self.text
        if source is None:
            raise SettingError("there is no document; give a text, or upload a file")
        require(upload is None or self.text is None, "text and a file conflict; give only one")
        method = next(iter(methods)) if self.method is None else self.method
        if method not in methods:
            raise unknown("method", method, methods)
        budget = Budget(self.sentences, self.words, self.chars, self.ratio)
        return Task(
            source, method, budget, self.query, self.section, self.outline, self.language, self.clauses, self.format
        )
