"""The service's OpenAPI description. The schemas come from the classes that check a request and hold a summary."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from graphsum.formats import MEDIA_TYPES
from graphsum.method.summary import SummarySentence

from .options import Options

_STRING, _INTEGER = {"type": "string"}, {"type": "integer"}
_FAILURES = {
    "413": "The body is too large.",
    "422": "An option is wrong, or the document cannot be read.",
    "503": "The service is busy.",
    "default": "Any other failure.",
}


def description(methods: Sequence[str], needs_token: bool) -> dict[str, Any]:
    error = {"application/json": {"schema": _object({"error": _STRING}, "error")}}
    formats = {kind: {"schema": _summary() if form == "json" else _STRING} for form, kind in MEDIA_TYPES.items()}
    health = {"application/json": {"schema": _object({"status": _STRING, "workers": _INTEGER}, "status", "workers")}}
    summarize = {
        "operationId": "summarize",
        "summary": "Summarize a text or a file.",
        "security": [{"token": []}] if needs_token else [],
        "requestBody": {"required": True, "content": _bodies(methods)},
        "responses": {
            "200": {"description": "The summary, in the format that was asked for.", "content": formats},
            **{status: {"description": cause, "content": error} for status, cause in _FAILURES.items()},
        },
    }
    check = {
        "operationId": "health",
        "summary": "Whether the service can summarize.",
        "responses": {
            "200": {"description": "A worker is ready.", "content": health},
            "503": {"description": "No worker is ready.", "content": error},
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "graphsum", "version": version("graphsum")},
        "paths": {"/summarize": {"post": summarize}, "/health": {"get": check}},
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }


def _bodies(methods: Sequence[str]) -> dict[str, Any]:
    schema = Options.model_json_schema()
    options = schema["properties"] | {"method": {**_STRING, "enum": methods, "default": methods[0]}}
    file = {**_STRING, "format": "binary", "description": "The document, in place of text."}
    return {
        "application/json": {"schema": schema | {"properties": options | {"text": _STRING}, "required": ["text"]}},
        "multipart/form-data": {"schema": schema | {"properties": {"file": file} | options}},
    }


def _summary() -> dict[str, Any]:
    fields = {name: TypeAdapter(hint).json_schema() for name, hint in get_type_hints(SummarySentence).items()}
    always = [name for name in fields if name not in SummarySentence._field_defaults]
    properties = {
        "summary": _STRING,
        "language": _STRING,
        "sentences": _array(_object(fields, *always)),
        "outline": _array(_object({"title": _STRING, "level": _INTEGER, "sentences": _array(_INTEGER)})),
        "query_matched": {"type": "boolean"},
        "warnings": _array(_STRING),
    }
    return _object(properties, "summary", "language", "sentences")


def _object(properties: dict[str, Any], *required: str) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(required)}


def _array(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}
