"""The kinds of plot."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from graphsum.errors import import_extra

Curves = tuple[Sequence[float], Mapping[str, Sequence[float]]]
Point = tuple[float, float, bool]
"""Its place, and whether it is graphsum's."""


def _figure(width: float, height: float = 3.4) -> Any:
    return import_extra("matplotlib.figure", "plot").Figure((width, height), dpi=110, layout="constrained")


def _save(figure: Any, path: Path) -> None:
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4, frameon=False)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path)


def save_lines(panels: Mapping[str, Curves], measure: str, path: Path) -> None:
    figure = _figure(10)
    for axes, (label, (values, curves)) in zip(
        figure.subplots(1, len(panels), sharey=True), panels.items(), strict=True
    ):
        for (name, curve), marker in zip(curves.items(), "os^D", strict=False):
            axes.plot(values, curve, marker=marker, markersize=4, label=name)
        axes.set_xlabel(label)
        axes.grid(axis="y", alpha=0.3)
    figure.axes[0].set_ylabel(measure)
    _save(figure, path)


def save_bars(groups: Mapping[str, Mapping[str, float]], measure: str, path: Path) -> None:
    figure = _figure(7)
    axes = figure.subplots()
    series = list(next(iter(groups.values())))
    width, places = 0.8 / len(series), np.arange(len(groups))
    for number, name in enumerate(series):
        bars = axes.bar(places + number * width, [group[name] for group in groups.values()], width, label=name)
        axes.bar_label(bars, fmt=lambda value: f"{value:.{int(value < 10)}f}", fontsize=8)
    axes.set_xticks(places + 0.4 - width / 2, list(groups))
    axes.set(yscale="log", ylabel=measure)
    _save(figure, path)


def save_points(panels: Mapping[str, Mapping[str, Point]], across: str, up: str, path: Path) -> None:
    """Named points on a logarithmic axis, graphsum's beside the peers'."""
    figure = _figure(13, 4.6)
    for axes, (title, points) in zip(figure.subplots(1, len(panels)), panels.items(), strict=True):
        for label, marker, is_ours in (("graphsum", "o", True), ("peers", "s", False)):
            x, y, _ = zip(*(point for point in points.values() if point[2] == is_ours), strict=True)
            axes.scatter(x, y, marker=marker, label=label)
        axes.set(title=title, xscale="log", xlabel=across)
        axes.margins(x=0.25, y=0.08)
        _name_points(axes, points)
    figure.axes[0].set_ylabel(up)
    _save(figure, path)


def _name_points(axes: Any, points: Mapping[str, Point]) -> None:
    """Each name goes to the first place beside its point that is still free."""
    axes.figure.draw_without_rendering()
    taken: list[Any] = []
    for name, (x, y, _) in points.items():
        for rise, side in product((0, 8, -8, 16, -16, 24, -24), (1, -1)):
            align = "left" if side > 0 else "right"
            text = axes.annotate(
                name, (x, y), (6 * side, rise), textcoords="offset points", ha=align, va="center", size=8
            )
            if not text.get_window_extent().count_overlaps(taken):
                taken.append(text.get_window_extent())
                break
            text.remove()
