"""The charts in the docs."""

from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from .cases import BULK, KIB, MIB, versus, work
from .run import Run
from .suites import CURVE, HEADLINE, charted

COLOURS = {
    "tranche": "#0b62c4",
    "stock": "#e08214",
    "system": "#9a9a9a",
    "ipsec-mb": "#1b9e77",
    "libgcrypt": "#c0392b",
    "bearssl": "#8e44ad",
}
STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "font.size": 9,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "svg.fonttype": "none",  # Text stays text, and the files small.
    "svg.hashsalt": "tranche",  # The same run gives the same file.
}


def label(run: Run, who: str) -> str:
    names = {
        "tranche": "Tranche",
        "bearssl": "BearSSL, constant-time",
        "ipsec-mb": "Intel ipsec-mb",
        "libgcrypt": "libgcrypt",
    }
    return names.get(who) or run.setup[who.title()]


def add_legend(figure: Figure, axes: Any) -> None:
    entries = {
        name: handle
        for ax in axes
        for handle, name in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries.keys(), loc="upper center", ncol=len(entries))
    figure.tight_layout(rect=(0, 0, 1, 1 - 0.3 / figure.get_figheight()))


def by_tier(run: Run) -> Figure:
    """Each tier's bars are drawn against its own stock, since the tiers span two decades."""
    figure = Figure(figsize=(9, 4.6))
    axes = figure.subplots(1, 2, sharey=True)
    for ax, algorithm in zip(axes, HEADLINE, strict=True):
        found = [run.results.get(versus(tier, work(algorithm, BULK))) for tier in run.tiers]
        results = [result for result in found if result]
        tiers = [result.case.tier.name for result in results]
        ratios = [result.ratio for result in results]
        bars = ax.barh(tiers, ratios, 0.65, color=COLOURS["tranche"], label=label(run, "tranche"))
        notes = [f"{r.shown}x, {r.ours.megabytes_per_second / 1e3:.1f} GB/s" for r in results]
        ax.bar_label(bars, notes, padding=3)
        ax.axvline(1, color=COLOURS["stock"], label=f"{label(run, 'stock')}, same CPU features")
        ax.set(
            title=f"{algorithm.upper()}, 16 KiB{', ' * bool(run.cpu)}{run.cpu}",
            xlabel="times the speed of stock OpenSSL",
        )
        ax.set_xlim(0, 1.45 * max(ratios, default=1))
    axes[0].invert_yaxis()
    add_legend(figure, axes)
    return figure


def by_size(run: Run) -> Figure:
    figure = Figure(figsize=(10, 5.4))
    tiers = charted(run.tiers[0])
    axes = figure.subplots(len(HEADLINE), len(tiers), sharex=True)
    for row, algorithm in zip(axes, HEADLINE, strict=True):
        for ax, tier in zip(row, tiers, strict=True):
            for who, colour in COLOURS.items():
                peer = "stock" if who == "tranche" else who
                points = [
                    (size, (r.ours if who == "tranche" else r.theirs).megabytes_per_second / 1e3)
                    for size in CURVE
                    if (r := run.results.get(versus(tier, work(algorithm, size), peer)))
                ]
                if len(points) > 1:
                    ax.plot(*zip(*points, strict=True), ".-", color=colour, label=label(run, who))
            ax.set_xscale("log", base=2)
            ax.set_xticks(
                [16, 512, 16 * KIB, MIB // 2, 16 * MIB], ["16", "512", "16K", "512K", "16M"]
            )
            ax.set_ylim(bottom=0)
            ax.set_title(f"{algorithm.upper()}, {tier.name}", fontsize=9)
            ax.grid()
        row[0].set_ylabel("GB/s")
    for ax in axes[-1]:
        ax.set_xlabel("bytes in a message")
    add_legend(figure, axes.flat)
    return figure


def draw(run: Run, folder: Path) -> None:
    with rc_context(STYLE):
        for name, chart in (("speed-by-tier", by_tier), ("speed-by-size", by_size)):
            chart(run).savefig(folder / f"{name}.svg", metadata={"Date": None, "Creator": None})
