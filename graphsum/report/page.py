"""The explanation as one page that needs no other file, and as a notebook's view of a summary."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from graphsum.method.summary import Summary
from graphsum.runtime.inert import one_line, to_json

from .explanation import explain

_SCRIPTS = ("model", "source", "map", "inspector", "summary", "keywords", "outline", "travel", "main")
# A notebook keeps every output in its file, and shows a summary unasked.
_MOST_NOTEBOOK_SENTENCES = 1000


def html_page(summary: Summary) -> str:
    """A page that works offline, in the document's language if its labels are translated, and else in English."""
    language, labels = _labels(summary)
    style = _asset("page.css")
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    return Template(_asset("page.html")).substitute(
        {name: escape(label) for name, label in labels.items()},
        language=language,
        policy=policy,
        style=style,
        script=script,
        # With no "<", the text cannot end the script around it, or open a comment there.
        data=to_json({"labels": labels, "explanation": explain(summary)}, "<", allow_nan=False, separators=(",", ":")),
        summary_text=escape(one_line(summary.text)),
    )


def notebook_html(summary: Summary) -> str:
    """The summary in plain HTML, which even an untrusted notebook shows, above the page in a frame."""
    _, labels = _labels(summary)
    text = escape(one_line(summary.text) or labels["empty"])
    if summary.trace is None:
        more = ""
    elif len(summary.document) > _MOST_NOTEBOOK_SENTENCES:
        more = f"<p><small>{escape(labels['notebook_long'])}</small></p>"
    else:
        title = escape(labels["notebook_more"])
        more = (
            f'<details><summary style="cursor:pointer">{title}</summary>'
            f'<iframe title="{title}" sandbox="allow-scripts" style="width:100%;height:720px;border:0" '
            f'srcdoc="{escape(html_page(summary))}"></iframe></details>'
        )
    # The classes keep MathJax 2 and 3 from typesetting what stands between two dollar signs.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f'<p lang="{escape(summary.document.language)}" dir="auto" style="max-width:46em;line-height:1.6">'
        f"{text}</p>{more}</div>"
    )


def _labels(summary: Summary) -> tuple[str, dict[str, str]]:
    is_translated = (files(__package__) / "assets" / f"labels.{summary.language}.json").is_file()
    language = summary.language if is_translated else "en"
    return language, json.loads(_asset(f"labels.{language}.json"))


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _digest(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
