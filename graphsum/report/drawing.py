"""A graph as an arc diagram: sentences in reading order, with the other nodes in a column beside them."""

import warnings
from io import BytesIO
from itertools import accumulate
from typing import Any

import numpy as np

from graphsum.errors import InputError, import_extra, unknown
from graphsum.graph import SENTENCE, Graph
from graphsum.runtime.inert import one_line
from graphsum.text import Bools, Floats
from graphsum.text.characters import is_wide

from .excerpt import Excerpt
from .fonts import covering_fonts

PICTURE_FORMATS = ("png", "svg", "pdf")
_LEGEND = "Green: in the summary. Larger dot: higher rank. Thicker line: stronger edge. Grey box: dropped."
_INK, _MUTED, _CHOSEN = "#1f2528", "#667076", "#0b7a6b"
_EDGE, _OTHER, _DROPPED = "#9aa5ab", "#fdeec6", "#e6e9ea"
# Lengths are in inches, and label widths in Latin letters.
_ROW, _OTHERS_X, _GAP, _TEXT_WIDTH = 0.27, 1.5, 2.6, 6.6
_SENTENCE_LETTERS, _OTHER_LETTERS = 88, 22
# With no date and fixed identifiers, the same graph gives the same file.
_UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_STYLE = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none", "svg.hashsalt": "graphsum"}


def picture(graph: Graph, form: str = "png") -> bytes:
    """A PNG, SVG or PDF file of a `method_graph`. Its caption says how much of the graph it shows."""
    if form not in PICTURE_FORMATS:
        raise unknown("picture format", form, PICTURE_FORMATS)
    matplotlib = import_extra("matplotlib", "plot")
    excerpt = Excerpt.of(graph)
    labels = _labels(graph, excerpt)
    families, missing = covering_fonts("".join([*labels, excerpt.caption, "\ufffd"]))
    # An SVG holds text, for which its viewer finds the fonts.
    if form != "svg":
        labels = _drawable(labels, missing)
    content = BytesIO()
    style = {**_STYLE, "font.family": [*families, "sans-serif"], "font.size": 9}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        _figure(graph, excerpt, labels).savefig(
            content, format=form, dpi=130, bbox_inches="tight", pad_inches=0.2, metadata=_UNDATED[form]
        )
    return content.getvalue()


def _labels(graph: Graph, excerpt: Excerpt) -> list[str]:
    names = {kind: label() for kind, label in graph.labels.items()}
    sentences = [_shortened(names[SENTENCE][node], _SENTENCE_LETTERS) for node in excerpt.sentences]
    return sentences + [
        _shortened(names[kind][node] if kind in names else f"{kind} {node + 1}", _OTHER_LETTERS)
        for kind, node in excerpt.others
    ]


def _shortened(text: str, letters: int) -> str:
    text = one_line(text)
    widths = accumulate(2 if is_wide(character) else 1 for character in text[: letters + 1])
    kept = sum(width <= letters for width in widths)
    return text if kept == len(text) else text[:kept].rstrip() + "…"


def _drawable(labels: list[str], missing: set[str]) -> list[str]:
    """A stray symbol gives way to U+FFFD; a whole script that is missing would leave nothing to read."""
    text = "".join(labels)
    if 10 * sum(character in missing and character.isalpha() for character in text) > len(text):
        raise InputError(
            "no font that matplotlib knows has this document's characters; write an .svg, or install one "
            "(for Chinese, Noto Sans CJK) and delete matplotlib's cache folder"
        )
    return [label.translate(dict.fromkeys(map(ord, missing), "\ufffd")) for label in labels]


def _figure(graph: Graph, excerpt: Excerpt, labels: list[str]) -> Any:
    count, others = len(excerpt.sentences), len(excerpt.others)
    height = _ROW * max(count, others, 2)
    sentences_x = _OTHERS_X + (_GAP if others else 0)
    places = np.array(
        [(sentences_x, height * (row + 0.5) / count) for row in range(count)]
        + [(_OTHERS_X, height * (row + 0.5) / others) for row in range(others)]
    )
    width = sentences_x + _TEXT_WIDTH
    figure = import_extra("matplotlib.figure", "plot").Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    axes.text(0, -0.4, excerpt.caption, size=11, color=_INK)
    axes.text(0, -0.18, _LEGEND, size=8, color=_MUTED)
    outcome = graph.attributes[SENTENCE]
    chosen = outcome["chosen"][excerpt.sentences]
    _draw_edges(axes, excerpt, places, np.append(chosen, np.zeros(others, dtype=np.bool_)))
    merit = 1 - outcome["rank"][excerpt.sentences].argsort().argsort() / count
    colours = np.where(chosen, _CHOSEN, _EDGE)
    axes.scatter(*places[:count].T, s=20 + 110 * merit**2, c=colours, edgecolors="white", zorder=3)
    for (x, y), node, label, is_chosen in zip(places, excerpt.sentences, labels, chosen, strict=False):
        axes.text(x + 0.5, y, str(node + 1), ha="right", va="center", size=8, color=_MUTED)
        axes.text(x + 0.6, y, label, va="center", color=_CHOSEN if is_chosen else _INK)
    for (x, y), (kind, node), label in zip(places[count:], excerpt.others, labels[count:], strict=True):
        kept = graph.attributes.get(kind, {}).get("kept")
        box = {"boxstyle": "round,pad=0.3", "fc": _OTHER if kept is None or kept[node] else _DROPPED, "lw": 0}
        axes.text(x, y, label, ha="center", va="center", color=_INK, bbox=box, zorder=4)
    return figure


def _draw_edges(axes: Any, excerpt: Excerpt, places: Floats, chosen: Bools) -> None:
    source, target = excerpt.weights.nonzero()
    weights = excerpt.weights[source, target]
    # Edges within either column, and those across, each have a scale of their own.
    group = (source >= len(excerpt.sentences)).astype(int) + (target >= len(excerpt.sentences))
    along = np.linspace(0, 1, 48)
    eased = (1 - np.cos(np.pi * along)) / 2
    for first, second, weight, kind in zip(source, target, weights, group, strict=True):
        (x1, y1), (x2, y2) = places[first], places[second]
        bulge = _OTHERS_X * 0.95 * (abs(y2 - y1) / places[:, 1].max()) ** 0.4 if x1 == x2 else 0
        is_lit = chosen[first] or chosen[second]
        axes.plot(
            x1 + (x2 - x1) * along - bulge * np.sin(np.pi * along),
            y1 + (y2 - y1) * eased,
            color=_CHOSEN if is_lit else _EDGE,
            alpha=0.5,
            linewidth=0.3 + 1.5 * weight / weights[group == kind].max(),
            zorder=2 if is_lit else 1,
        )
