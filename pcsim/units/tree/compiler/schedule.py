"""Choosing each cycle's instruction.

The next few cones in the order are prepared for: their operands are fetched, kept, and parted from
each other. When that needs nothing, the cycle goes to an exec. If no exec has been possible for a
whole pipeline latency, only the first cone is prepared for, and anything else may be evicted for
it. Its operands fit any machine, so the schedule always ends.
"""

import numpy as np

from pcsim.kernels import hot_helper, kernel
from pcsim.units.tree.compiler.packing import Exec, blank_exec, issue_exec
from pcsim.units.tree.compiler.registers import room
from pcsim.units.tree.compiler.state import NEVER, NONE, State, with_more_room
from pcsim.units.tree.compiler.traffic import (
    clashing_operand,
    issue_constant_load,
    issue_copy,
    issue_reload,
    issue_store,
    make_room,
)
from pcsim.units.tree.program import COPY, EXEC, LOAD, NOP, STORE

LONGEST_STALL = 10_000  # cycles; far more than it takes to serve one cone


def schedule(state: State, depth: int) -> State:
    """Issue instructions until every cone has run and every output is in memory."""
    draft = blank_exec(len(state.banks))
    while not _schedule(state, draft, depth):
        if state.clock["now"][0] - state.clock["last_exec"][0] > LONGEST_STALL:
            raise RuntimeError("the tree scheduler is stuck; please report this")
        state = with_more_room(state)
    return state


@kernel
def _schedule(state: State, draft: Exec, depth: int) -> bool:
    """False if the log is full first."""
    clock = state.clock[0]
    while clock.head < len(state.cones) or clock.unsaved:
        if clock.now == len(state.steps):
            return False
        state.steps[clock.now].kind = _issue(state, draft, depth)
        for bank in range(len(state.banks)):
            state.log[clock.now, bank].taken = clock.registers - room(state, bank)
        while clock.head < len(state.cones) and state.cones[clock.head].done:
            clock.head += 1
        clock.now += 1
    return True


@hot_helper
def _issue(state: State, draft: Exec, depth: int) -> int:
    clock, banks = state.clock[0], len(state.banks)
    if clock.head == len(state.cones):
        clock.horizon = clock.head
        return STORE if issue_store(state, clock.registers) else NOP
    stalled = clock.now - clock.last_exec > clock.latency + 1 and clock.head > 0
    stalled |= clock.now - clock.last_exec > 4 * clock.latency + clock.registers
    constants, row, clash = _survey(state, 1 if stalled else clock.lookahead)
    votes = make_room(state)
    blanks = 0
    for bank in range(banks):
        blanks += state.banks[bank].blanks
    stock = constants // banks + 2

    if votes * 4 >= banks and issue_store(state, 2 + clock.registers // 4):
        return STORE
    if row != NONE:
        issue_reload(state, row)
        return LOAD
    if constants and blanks < constants + banks // 2:
        if issue_constant_load(state, stock, banks // 2):
            return LOAD
    reach = clock.horizon if stalled else clock.head + 4 * clock.lookahead
    if clash < clock.lookahead // 2 + 1 and issue_copy(state, max(reach, clock.horizon)):
        return COPY
    if issue_exec(state, draft, depth):
        clock.last_exec = clock.now
        return EXEC

    # Nothing can run, so whatever this cycle does is free.
    if issue_copy(state, max(reach, clock.horizon)):
        return COPY
    if issue_constant_load(state, np.int64(1) if stalled else stock + 2, np.int64(1)):
        return LOAD
    if (
        stalled
        and clock.now - clock.last_write >= clock.latency
        and issue_store(state, np.int64(1))
    ):
        return STORE
    return NOP


@hot_helper
def _survey(state: State, cones: int) -> tuple[int, int, int]:
    """Set the horizon after that many cones, and see what they need.

    That is: how many constants, the first row to load, and how many cones come before a clash.
    """
    clock = state.clock[0]
    constants, row, clash, seen = 0, NONE, NEVER, 0
    index, stamp = clock.head, -1 - clock.now
    while seen < cones and index < len(state.cones):
        cone = state.cones[index]
        if not cone.done:
            for slot in range(cone.start, cone.end):
                if state.slots[slot].value == NONE:
                    continue
                value = state.values[state.slots[slot].value]
                if value.written != NONE or value.stamp == stamp:
                    continue
                value.stamp = stamp
                constants += value.constant
                if row == NONE and value.row != NONE and room(state, np.int64(value.column)):
                    row = value.row
            if clash == NEVER and clashing_operand(state, index) != NONE:
                clash = seen
            seen += 1
        index += 1
    clock.horizon = index
    return constants, row, clash
