"""The look that all plots share. Matplotlib is loaded only when a figure is made."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay distinct to colour-blind readers.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#6B6B6B", "#B8A900")

_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#E4E7EB",
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "text.parse_math": False,  # names from users may hold $
    "savefig.dpi": 200,  # of what is rasterised
    "svg.fonttype": "none",
    "svg.hashsalt": "pcsim",  # equal figures give equal files
}


@contextmanager
def plot_style() -> Iterator[None]:
    """Make and save figures inside this block."""
    import matplotlib
    from matplotlib.rcsetup import cycler

    with matplotlib.rc_context(_STYLE | {"axes.prop_cycle": cycler(color=PALETTE)}):
        yield


def inline_svg(figure: "Figure") -> Markup:
    text = io.StringIO()
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    svg = text.getvalue()
    return Markup(svg[svg.index("<svg") :])
