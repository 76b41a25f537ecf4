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
    parser.add_argument(
        "--seconds", type=int, default=15, help="of tests for each mutant; by default, 15. More may kill more"
    )
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="try only these of the sample, by number")
    arguments, equivalents = parser.parse_args(), known_equivalents()
    if min(arguments.sample, arguments.examples, arguments.seconds) < 1:
        parser.error("--sample, --examples and --seconds start at 1")
    if not all(1 <= number <= arguments.sample for number in arguments.only or ()):
        parser.error("--only takes numbers from 1 to the size of the sample")
    verdicts = {"killed": [], "equivalent": [], "survived": []}
    with TemporaryDirectory() as folder:
        copy = Copy(Path(folder).resolve(), arguments.examples, arguments.seconds)
        sample, total = draw(copy.folder, arguments.seed, arguments.sample)
        sample = {n: each for n, each in enumerate(sample, 1) if not arguments.only or n in arguments.only}
        tell(f"{len(sample)} of {total} mutants. Finding which tests run each line.")
        for test in copy.survey():
            tell(f"Left out, since it fails without any mutant: {test}")
        for number, mutant in sample.items():
            start, killer = time.monotonic(), None
            if mutant.change() in equivalents:
                verdict = "equivalent"
            elif (killer := copy.killer(mutant)) is None:
                verdict = "survived"
                show(mutant)
            else:
                verdict = "killed"
            verdicts[verdict].append(number)
            tell(f"{number}. {mutant.path}:{mutant.lines.start} {verdict}, {time.monotonic() - start:.1f} s")
            if killer:
                tell(f"    {killer}")
    share = 1 - len(verdicts["survived"]) / len(sample)
    print(f"Seed {arguments.seed}:", ", ".join(f"{len(each)} {verdict}" for verdict, each in verdicts.items()))
    if verdicts["survived"]:
        print("To try the survivors again, while the source is the same: --only", *verdicts["survived"])
    print(f"{share:.1%} are killed or listed in {EQUIVALENTS.name}. The target is {TARGET:.0%}.")
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
