"""The two kinds of plot."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from graphsum.errors import import_extra

Curves = tuple[Sequence[float], Mapping[str, Sequence[float]]]


def _figure(width: float) -> Any:
    return import_extra("matplotlib.figure", "plot").Figure((width, 3.4), dpi=110, layout="constrained")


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
