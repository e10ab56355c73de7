"""Run each workload beside its peers, check that they agree, and print medians and ratios."""

import argparse
from importlib import import_module
from pathlib import Path

GROUPS = (
    "sampling",
    "exact",
    "own_dice",
    "playouts",
    "workers",
    "growth",
    "commands",
    "redraws",
    "memory",
    "real_cards",
    "prices",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument(
        "--cards", type=Path, nargs="+", default=[], help="catalogues to fight and price"
    )
    asked = parser.parse_args()
    given = {"real_cards": [asked.cards], "prices": [asked.cards]}
    print("| workload | measured | result | target |\n|---|---|---|---|")
    for group in asked.only:
        for row in import_module(group).rows(*given.get(group, ())):
            print(row, flush=True)


if __name__ == "__main__":
    main()
