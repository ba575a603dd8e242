"""`graphsum text`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from graphsum.runtime.inert import printable, to_json

from . import options
from .output import refuse_overwriting, say_warnings, write_output

if TYPE_CHECKING:
    from graphsum.text import Document, Section


@click.command("text")
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option("--outline", "only_outline", is_flag=True, help="Print only the outline.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@options.language_option
@options.encoding_option
@options.output_option
def command(
    file: str, only_outline: bool, form: str, language: str | None, encoding: str | None, output: str | None
) -> None:
    """Print what is read from FILE: its outline, and then each passage.

    A heading has a # for each level. What is not prose has its kind in brackets, with a ? if that is a guess.
    """
    refuse_overwriting(output, [file])
    document = options.read_input(file, language, encoding)
    say_warnings(document.named_warnings())
    passages = [] if only_outline else list(_passages(document))
    if form == "json":
        data = {"language": document.language, "outline": list(map(_tree, document.outline)), "passages": passages}
        write_output(to_json({**data, "warnings": document.warnings}, indent=2), output)
    else:
        outline = "\n".join(line for section in document.outline for line in _outline_lines(document, section))
        write_output(printable("\n\n".join(filter(None, [outline, *map(_shown, passages)]))), output)


def _tree(section: Section) -> dict[str, Any]:
    return {"title": section.title, "sentences": len(section.sentences), "children": list(map(_tree, section.children))}


def _outline_lines(document: Document, section: Section) -> Iterator[str]:
    page = document.page_at(int(document.starts[section.sentences.start]))
    if section.title:
        yield (
            f"{'  ' * (section.level - 1)}- {section.title}"
            + f" (p. {document.page_labels.get(page or 0, page)})" * bool(page)
        )
    for child in section.children:
        yield from _outline_lines(document, child)


def _passages(document: Document) -> Iterator[dict[str, Any]]:
    from graphsum.text import Kind, unwrap

    levels = {section.sentences.start: section.level for section in document.sections}
    for paragraph in document.paragraphs:
        first, last = document.sentences[paragraph[0]], document.sentences[paragraph[-1]]
        text = document.text[first.start : last.end]
        fields = {
            "text": text if first.kind == Kind.CODE else unwrap(text),
            "kind": first.kind.name.lower(),
            "doubt": first.doubt,
            "level": levels[first.index] if first.kind == Kind.HEADING else None,
            **{name: getattr(first, name) for name in ("page", "speaker", "time")},
        }
        yield {name: value for name, value in fields.items() if value is not None}


def _shown(passage: dict[str, Any]) -> str:
    from graphsum.text.joining import label_of

    kind, text = passage["kind"], str(passage["text"])
    if kind == "heading":
        return f"{'#' * passage['level']} {text.lstrip('# ')}"
    if kind in ("prose", "item", "speech"):
        return label_of(passage.get("speaker")) + text
    return f"[{kind}{'?' * bool(passage['doubt'])}] {text}"
