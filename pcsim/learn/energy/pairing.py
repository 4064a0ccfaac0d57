"""Products of two factors each, paired so that dependent columns meet first."""

import numpy as np

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import PRODUCT
from pcsim.learn.energy.editing import Edit


def paired(circuit: Circuit, merges: np.ndarray) -> Circuit:
    """The same normalised circuit. `merges` is a hierarchy, as from `cluster_columns`."""
    edit = Edit(circuit)
    # In a normalised circuit, a factor over no variable is 1.
    is_product = circuit.nodes.kind[edit.parent] == PRODUCT
    edit.weight[is_product & (circuit.scopes.size[edit.child] == 0)] = 0
    circuit = edit.tidied()
    edit, nodes = Edit(circuit), circuit.nodes
    position, seams = _line_up(merges)
    place = position[nodes.variable].tolist()
    pairs: list[tuple[int, int]] = []
    stand_in = np.arange(len(place))
    for node in np.flatnonzero(nodes.kind <= PRODUCT).tolist():
        children = nodes.child[nodes.edge_start[node] : nodes.edge_start[node + 1]].tolist()
        children.sort(key=place.__getitem__)
        place[node] = place[children[0]]
        if nodes.kind[node] == PRODUCT and len(children) > 2:
            places = [place[child] for child in children]
            heights = np.maximum.reduceat(seams[: places[-1]], places[:-1]).tolist()
            stand_in[node] = _pair_up(children, heights, pairs, len(place))
    edit.add_products(*np.array(pairs, int).reshape(-1, 2).T)
    edit.redirect(np.append(stand_in, len(stand_in) + np.arange(len(pairs))))
    return edit.tidied()


def _pair_up(
    factors: list[int], seams: list[float], pairs: list[tuple[int, int]], first: int
) -> int:
    """Join neighbours, the lowest seam first, and give their product. Pair k is node first + k.

    The seam between two neighbours is the number of the merge that joins their columns.
    """
    waiting: list[tuple[int, float]] = []
    for factor, seam in zip(factors, [*seams, np.inf], strict=True):
        while waiting and waiting[-1][1] <= seam:
            pairs.append((waiting.pop()[0], factor))
            factor = first + len(pairs) - 1
        waiting.append((factor, seam))
    return factor


def _line_up(merges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's place on a line, and for each gap the number of the merge that closes it."""
    columns = len(merges) + 1
    size, start = np.ones(2 * columns - 1, int), np.zeros(2 * columns - 1, int)
    for merge, pair in enumerate(merges):
        size[columns + merge] = size[pair].sum()
    seams = np.zeros(len(merges), int)
    for merge, (left, right) in reversed(list(enumerate(merges))):
        start[left] = start[columns + merge]
        start[right] = start[left] + size[left]
        seams[start[right] - 1] = merge
    return start[:columns], seams
