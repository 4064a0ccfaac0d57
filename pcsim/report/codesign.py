"""What compress and codesign print."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from pcsim.explore.goals import MEASURES
from pcsim.readable import format_si


def print_front(result: Mapping[str, Any]) -> None:
    print(f"{'':8}{'energy':>10}{'latency':>10}{'parameters':>12}{'valid ll':>11}{'test ll':>11}")
    rows: Sequence[Mapping[str, Any]] = [result["before"], *reversed(result["front"])]
    for position, row in enumerate(rows):
        is_chosen = position and all(result[key] == row[key] for key in ("parameters", "valid_ll"))
        label = "chosen" if is_chosen else "" if position else "before"
        print(
            f"{label:8}{format_si(row['energy_per_inference_j'], 'J'):>10}"
            f"{format_si(row['inference_latency_s'], 's'):>10}{row['parameters']:>12,}"
            f"{row['valid_ll']:>11.4f}{row['test_ll']:>11.4f}"
        )


def print_codesign(result: Mapping[str, Any]) -> None:
    print(f"The best of {result['designs']:,} designs takes {result['area_mm2']:.3g} mm²:")
    for key, value in result["settings"].items():
        print(f"  {key}: {value}")
    for entry in result.get("workloads", [result]):
        energy = format_si(entry["energy_per_inference_j"], "J")
        latency = format_si(entry["inference_latency_s"], "s")
        print(f"\n{entry['data']}: {energy} and {latency} an inference")
        for metric in (m for m in MEASURES.values() if m.is_score and m.column in entry):
            label = "conditional " * (metric.name == "ll" and bool(entry["query_options"]))
            print(
                f"  {label}{metric.label} {entry[metric.column]:.4f} on validation rows, "
                f"{entry[metric.reported_column]:.4f} on test rows"
            )
        print(f"  {_confirming_command(entry, result['arch'])}")


def _confirming_command(entry: Mapping[str, Any], arch: str) -> str:
    words = ["pcsim", "simulate", entry["model"], "--arch", arch, "--data", entry["data"]]
    for key, value in entry["query_options"].items():
        words += [f"--{key}", ",".join(map(str, value)) if isinstance(value, list) else value]
    return shlex.join(words)
