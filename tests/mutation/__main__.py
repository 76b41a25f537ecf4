"""Run the tests against a seeded sample of mutants of the rules, the characters and the encounter. Not on Windows."""

import argparse
import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.mutation.mutants import EQUIVALENTS, draw, known_equivalents
from tests.mutation.runs import Copy

TARGET = 0.95


def tell(text):
    print(text, file=sys.stderr, flush=True)


def show(mutant):
    """Its diff, then the entry that would list it as equivalent."""
    entry = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in mutant.change()._asdict().items())
    print(*mutant.diff(), "", "[[mutant]]", *entry, "", sep="\n", flush=True)


def main():
    parser = argparse.ArgumentParser("launch.py mutate", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=int, default=300, help="how many mutants; by default, 300")
    parser.add_argument(
        "--examples", type=int, default=10, help="the most for each Hypothesis test; by default, 10. More may kill more"
    )
    arguments, equivalents = parser.parse_args(), known_equivalents()
    if min(arguments.sample, arguments.examples) < 1:
        parser.error("--sample and --examples start at 1")
    counts = {"killed": 0, "equivalent": 0, "survived": 0}
    with TemporaryDirectory() as folder:
        copy = Copy(Path(folder).resolve(), arguments.examples)
        sample, total = draw(copy.folder, arguments.seed, arguments.sample)
        tell(f"{len(sample)} of {total} mutants. Finding which tests run each line.")
        copy.survey()
        for number, mutant in enumerate(sample, 1):
            start, killer = time.monotonic(), None
            if mutant.change() in equivalents:
                verdict = "equivalent"
            elif (killer := copy.killer(mutant)) is None:
                verdict = "survived"
                show(mutant)
            else:
                verdict = "killed"
            counts[verdict] += 1
            tell(f"{number}. {mutant.path}:{mutant.lines.start} {verdict}, {time.monotonic() - start:.1f} s")
            if killer:
                tell(f"    {killer}")
    share = 1 - counts["survived"] / len(sample)
    print(f"Seed {arguments.seed}:", ", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    print(f"{share:.1%} are killed or listed in {EQUIVALENTS.name}. The target is {TARGET:.0%}.")
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
