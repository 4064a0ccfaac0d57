"""An ABCSPN of the Olivetti faces. Writes out/conditional/faces.png.

python -m benchmarks.conditional.faces
"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import pcsim
from benchmarks.conditional import DATA, OUT, saved_model
from pcsim.data.images import pixel_grid

FACES = DATA / "olivetti.npz"
PAIRS = [(0, 7), (1, 9), (3, 21), (5, 34), (13, 31), (16, 26), (10, 36), (19, 27)]


def faces_model() -> Path:
    return saved_model("abcspn", "abcspn", FACES)


def main() -> None:
    model = pcsim.load(faces_model())
    grid = pixel_grid(model.variables)[..., 0]
    rows = {
        "person A": [[first] for first, _ in PAIRS],
        "A + B": PAIRS,
        "person B": [[second] for _, second in PAIRS],
    }
    figure = Figure(figsize=(8.3, 3.1), layout="constrained")
    for axes, (label, choices) in zip(figure.subplots(len(rows)), rows.items(), strict=True):
        drawn = [model.sample_classes(classes, 1, sum(classes)) for classes in choices]
        axes.imshow(np.hstack([row[0, grid] for row in drawn]), "gray", vmin=0, vmax=1)
        axes.set(xticks=[], yticks=[], ylabel=label)
    figure.savefig(OUT / "faces.png", dpi=100)
    print(f"{model.parameters:,} parameters; wrote {OUT / 'faces.png'}")


if __name__ == "__main__":
    main()
