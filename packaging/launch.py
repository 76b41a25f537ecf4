"""Run Opposition Tracker from a checkout, with nothing but Python. It makes its own environment in `.venv`.

python packaging/launch.py [ARGUMENTS]   the tracker
python packaging/launch.py test          the tests; further arguments go to pytest
python packaging/launch.py lint          ruff, mypy and import-linter
python packaging/launch.py benchmark     the benchmarks
python packaging/launch.py build         the self-contained application
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"

TASKS = {
    "test": ("test", [["-m", "pytest", "-n", "2"]]),
    "lint": (
        "lint",
        [
            ["-m", "ruff", "check", "."],
            ["-m", "ruff", "format", "--check", "."],
            ["-m", "mypy"],
            ["-c", "from importlinter.cli import lint_imports_command as main; main()"],
        ],
    ),
    "benchmark": ("test", [["-m", "tests.benchmarks"]]),
    "build": ("bundle", [["packaging/build.py"]]),
}
"""The extra that each needs, and its commands."""


def say(english: str, french: str) -> None:
    """In both languages, since the catalogue needs the environment that is not there yet."""
    print(english, french, sep="\n", file=sys.stderr, flush=True)


def fail(english: str, french: str) -> None:
    say(english, french)
    raise SystemExit(2)


def prepare(extra: str) -> None:
    """A marker records each finished install, so that later launches need no network."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    recipe = hashlib.sha256(repr(wanted).encode() + CONSTRAINTS.read_bytes()).hexdigest()[:12]
    marker, made = ENVIRONMENT / f"installed-{recipe}", ENVIRONMENT / "made"
    if marker.exists() and PYTHON.exists():
        return
    say(
        "Downloading what the tracker needs. This happens once, and takes a minute or two.",
        "Téléchargement du nécessaire. Cela n’arrive qu’une fois, et prend une minute ou deux.",
    )
    if not (made.exists() and PYTHON.exists()):
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)], stdout=sys.stderr):
            fail(
                f"{ENVIRONMENT} could not be made. On Debian or Ubuntu: sudo apt-get install python3-venv",
                "L’environnement n’a pas pu être créé. Sous Debian ou Ubuntu : sudo apt-get install python3-venv",
            )
        made.touch()
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", CONSTRAINTS.name]
    if subprocess.call([*install, *wanted], cwd=CONSTRAINTS.parent, stdout=sys.stderr):
        fail(
            "The download failed. The first launch needs the internet: connect, and try again.",
            "Le téléchargement a échoué. Le premier lancement demande internet : connectez-vous, puis réessayez.",
        )
    marker.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        fail("Opposition Tracker needs Python 3.11 or later.", "Opposition Tracker demande Python 3.11 ou plus récent.")
    extra, commands = TASKS.get(arguments[0] if arguments else "", ("", []))
    prepare(extra)
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    if commands:
        return max(
            subprocess.call([str(PYTHON), *each, *arguments[1:]], cwd=ROOT, env=environment) for each in commands
        )
    command = [str(PYTHON), "-P", "-m", "tracker", *arguments]
    if os.name != "nt":
        os.execve(command[0], command, environment)
    return subprocess.call(command, env=environment)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
