"""`graphsum graph`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from graphsum.errors import import_extra
from graphsum.runtime.inert import to_json
from graphsum.runtime.progress import show_progress

from . import options
from .lengths import length_options
from .output import refuse_overwriting, say_warnings, write_output

if TYPE_CHECKING:
    from graphsum import Budget
    from graphsum.graph import Graph


@click.command("graph")
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@options.method_option
@options.settings_option
@length_options
@options.query_option
@options.language_option
@options.encoding_option
@options.output_option
def command(
    file: str,
    method: str,
    settings: dict[str, Any],
    budget: Budget,
    query: str | None,
    language: str | None,
    encoding: str | None,
    output: str | None,
) -> None:
    """Export or draw the graph that a method builds for FILE, with the summary's sentences marked.

    The suffix of --output picks the format: .graphml, .json (node-link), or a picture as .png, .svg or .pdf.
    With no --output, print the JSON.
    """
    from graphsum import load_method
    from graphsum.report import method_graph

    form = _format_of(output)
    refuse_overwriting(output, [file, method])
    loaded = load_method(method, settings)
    document = options.read_input(file, language, encoding)
    with show_progress():
        (summary,) = loaded.summarize([document], budget, query)
    say_warnings(summary.warnings)
    write_output(_rendered(method_graph(summary), form), output)


def _format_of(output: str | None) -> str:
    """Checked before the work, which a neural method makes long."""
    from graphsum.report.drawing import PICTURE_FORMATS

    form = "json" if output in (None, "-") else Path(str(output)).suffix[1:].lower()
    forms = ("graphml", "json", *PICTURE_FORMATS)
    if form not in forms:
        raise click.UsageError(f"The name {output} gives no format; end it in .{', .'.join(forms)}.")
    if form in PICTURE_FORMATS:
        import_extra("matplotlib", "plot")
    return form


def _rendered(graph: Graph, form: str) -> str | bytes:
    from graphsum.report import graphml, picture

    if form == "json":
        import networkx

        return to_json(networkx.node_link_data(graph.to_networkx(), edges="edges"))
    return graphml(graph) if form == "graphml" else picture(graph, form)
