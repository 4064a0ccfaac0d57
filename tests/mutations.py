"""Valid files, damaged as by a failed copy or a careless edit."""

import re

from hypothesis import strategies as st

_WORDS = [b"", b"0", b"-1", b"1.5", b"1e400", b"nan", b"99999999999", b"9" * 30, b"x", b"null"]
_MARKS = [bytes([code]) for code in b" \t\n\r\0\xff\"'(),;:[]{}|$*+#=-"]


@st.composite
def mutations(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        unit = draw(st.sampled_from([rb"(?s).", rb"[\w.]+|\W", rb"[^\n]*\n|[^\n]+"]))
        parts = re.findall(unit, content) or [b""]
        here, there = (draw(st.randoms(use_true_random=True)).randrange(len(parts)) for _ in "12")
        action = draw(st.sampled_from(["replace", "replace", "copy", "repeat", "delete", "cut"]))
        if action == "cut":
            parts = parts[:here]
        elif action == "replace":
            parts[here] = draw(st.sampled_from(_WORDS + _MARKS))
        else:
            parts[here] = {"copy": parts[there], "repeat": parts[here] * 2, "delete": b""}[action]
        content = b"".join(parts)
    return content
