"""The papers' data sets: how to tell their records, bring them to the general fields, and score them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from graphsum.errors import unknown
from graphsum.select import Budget
from graphsum.text import detect_language

from .tokens import HAN

Fields = Mapping[str, Any]

# A space that touches no Han character stays, so CNewSum's own tokens are the same with and without the rest.
_WORD_GAP = re.compile(f"(?<=[{HAN}]) +| +(?=[{HAN}])")
_MARKDOWN_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")


@dataclass(frozen=True)
class Dataset:
    name: str
    budget: Budget
    tokens: str
    """ROUGE's tokenisation."""
    language: str | None
    recognizes: Callable[[Fields], bool]
    adapt: Callable[[Fields], Fields] = dict
    """A record as distributed, in the general fields. One that has those already passes through."""


def _with_texts(fields: Fields, change: Callable[[str], str]) -> dict[str, Any]:
    def changed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(changed, value))
        return change(value) if isinstance(value, str) else value

    return {name: value if name == "id" else changed(value) for name, value in fields.items()}


def _is_ttnews(fields: Fields) -> bool:
    is_copy = fields.keys() == {"title", "content"} and detect_language(str(fields["content"])) == "zh"
    return is_copy or {"article", "summarization"} <= fields.keys()


def _ttnews(fields: Fields) -> Fields:
    # The marker stands for any white space, even inside a name, so it is no sure paragraph break.
    fields = _with_texts(fields, lambda text: text.replace("<Paragraph>", " "))
    aliases = {"summary": "title", "id": "index"} if "content" in fields else {"id": "index"}
    return {**{alias: fields[name] for alias, name in aliases.items() if name in fields}, **fields}


def _is_cnewsum(fields: Fields) -> bool:
    article = fields.get("article")
    return isinstance(article, list) and "summary" in fields and detect_language(str(article)) == "zh"


def _cnewsum(fields: Fields) -> Fields:
    fields = _with_texts(fields, lambda text: _WORD_GAP.sub("", text))
    summary = fields.get("summary")
    # Splitting a reference into sentences could divide a run of punctuation, which is one token here.
    return {**fields, "summary": [[summary]]} if isinstance(summary, str) else fields


def _education(fields: Fields) -> Fields:
    return _with_texts(fields, lambda text: _MARKDOWN_LINK.sub(r"\1", _MARKDOWN_IMAGE.sub("", text)))


def _is_govreport(fields: Fields) -> bool:
    if isinstance(fields.get("report"), str):
        # The hub's copy. Anyone may name their fields so, but only English can be GovReport.
        return "summary" in fields and detect_language(fields["report"]) == "en"
    return {"highlight", "report"} <= fields.keys() or {"summary", "reports"} <= fields.keys()


def _govreport(fields: Fields) -> Fields:
    """As its authors read it: without GAO's covering letter, or the recommendations in its highlights."""
    if "reports" in fields:
        sections, summary = list(_flattened(fields["reports"])), fields["summary"]
    elif "highlight" in fields:
        tops = (
            {"subsections": top.get("subsections")} if top.get("section_title") == "Letter" else top
            for top in fields["report"]
        )
        sections = [section for top in tops for section in _flattened(top)]
        kept = (part for part in fields["highlight"] if part["section_title"].strip() != "What GAO Recommends")
        summary = [paragraph for part in kept for paragraph in part["paragraphs"]]
    else:
        return fields
    return {"id": fields.get("id"), "sections": sections, "summary": "\n".join(summary)}


def _flattened(section: Fields) -> Iterator[Fields]:
    paragraphs = (" ".join(paragraph.split()) for paragraph in section.get("paragraphs") or ())
    yield {"title": section.get("section_title"), "text": "\n\n".join(paragraphs)}
    for subsection in section.get("subsections") or ():
        yield from _flattened(subsection)


def _is_pubmed(fields: Fields) -> bool:
    return "abstract_text" in fields and str(fields.get("article_id")).startswith("PMC")


def _paper(fields: Fields) -> Fields:
    """arXiv and PubMed. The sections hold the sentences of `article_text`, and tell where they stand."""
    if "abstract_text" not in fields:
        return fields
    abstract = [sentence.replace("<S>", "").replace("</S>", "") for sentence in fields["abstract_text"]]
    parts, titles = fields.get("sections") or [], fields.get("section_names") or []
    if len(parts) != len(titles) or not any(map(any, parts)):
        parts, titles = [fields["article_text"]], [""]
    sections = [{"title": title, "sentences": part} for title, part in zip(titles, parts, strict=True) if any(part)]
    return {"id": fields.get("article_id"), "sections": sections, "summary": [abstract]}


_ONE_SENTENCE = Budget(sentences=1)
GENERAL = Dataset("general", Budget(), "auto", None, lambda fields: True)
# The first to recognize a record is taken.
DATASETS = {
    dataset.name: dataset
    for dataset in (
        Dataset("ttnews", _ONE_SENTENCE, "char", "zh", _is_ttnews, _ttnews),
        Dataset("cnewsum", _ONE_SENTENCE, "cnewsum", "zh", _is_cnewsum, _cnewsum),
        Dataset("education", _ONE_SENTENCE, "char", "zh", lambda fields: False, _education),
        Dataset("govreport", Budget(words=600), "ascii", "en", _is_govreport, _govreport),
        Dataset("billsum", Budget(words=170), "ascii", "en", lambda fields: "bill_id" in fields),
        Dataset("pubmed", Budget(words=205), "ascii", "en", _is_pubmed, _paper),
        Dataset("arxiv", Budget(words=190), "ascii", "en", lambda fields: "abstract_text" in fields, _paper),
        GENERAL,
    )
}
_COPIES = {
    frozenset({"document", "summary"}): "govreport",
    frozenset({"text", "summary", "title"}): "billsum",
    frozenset({"article", "abstract"}): "pubmed or arxiv",
}


def resembled(fields: Fields) -> str | None:
    """The data set whose copy on the Hugging Face hub has these fields, which are too common to decide by."""
    return _COPIES.get(frozenset(fields.keys() - {"id"}))


def dataset_named(name: str) -> Dataset:
    if dataset := DATASETS.get(name.lower().replace("-", "")):
        return dataset
    raise unknown("data set", name, DATASETS)
