"""Run each workload beside its peers, check that they agree, and print medians and ratios."""

import argparse
from importlib import import_module
from pathlib import Path

GROUPS = ("sampling", "exact", "playouts", "growth", "commands", "redraws", "memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--catalogue", type=Path, help="a roster or catalogue to time balance on")
    asked = parser.parse_args()
    print("| workload | measured | result | target |\n|---|---|---|---|")
    for group in asked.only:
        rows = import_module(group).rows
        for row in rows(asked.catalogue) if group == "commands" else rows():
            print(row, flush=True)


if __name__ == "__main__":
    main()
