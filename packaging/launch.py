"""Run Opposition Tracker from a checkout, with nothing but Python. It makes its own environment in `.venv`.

python packaging/launch.py [ARGUMENTS]   the tracker
python packaging/launch.py test          the tests; further arguments go to pytest
python packaging/launch.py lint          ruff, mypy and import-linter
python packaging/launch.py benchmark     the benchmarks
python packaging/launch.py mutate        a seeded sample of mutants; see its --help
python packaging/launch.py build         the self-contained application
"""

import hashlib
import os
import platform
import re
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
    "mutate": ("test mutate", [["-m", "tests.mutation"]]),
    "build": ("bundle", [["packaging/build.py"]]),
}
"""The extras that each needs, and its commands."""


CAUSES = {
    "disk": (
        r"No space left|Errno 28|WinError 112",
        "The disk is full. The tracker needs about 600 MB in {folder}.",
        "Le disque est plein. Il faut environ 600 Mo dans {folder}.",
    ),
    "long_path": (
        r"long-paths|WinError 206",
        "This folder’s path is too long for Windows. Move the project nearer the top of the drive.",
        "Le chemin de ce dossier est trop long pour Windows. Rapprochez le projet de la racine du disque.",
    ),
    "certificate": (
        r"CERTIFICATE_VERIFY_FAILED|SSLError",
        "The secure connection was refused. Check the computer’s date, and any proxy or antivirus.",
        "La connexion sécurisée a été refusée. Vérifiez la date de l’ordinateur, le proxy et l’antivirus.",
    ),
    "network": (
        r"ConnectionError|ProxyError|TimeoutError|timed out|Max retries|NameResolution|Retrying \(",
        "The download failed. The first launch needs the internet: connect, and try again.",
        "Le téléchargement a échoué. Le premier lancement demande internet : connectez-vous, puis réessayez.",
    ),
    "access": (
        r"Permission denied|Errno 13|WinError (5|32)\b",
        "{folder} cannot be written. Close the tracker, or move the project to a folder of your own.",
        "Impossible d’écrire dans {folder}. Fermez le programme, ou placez le projet dans un dossier à vous.",
    ),
    "no_version": (
        r"No matching distribution|ResolutionImpossible|requires? a different Python",
        "{package} has no version for {python} on {system}. Use another Python, in 64 bits, or the application.",
        "{package} n’a pas de version pour {python} sous {system}. Prenez un autre Python 64 bits, ou l’application.",
    ),
    "other": (r".", "The install failed, for the reason above.", "L’installation a échoué, pour la raison ci-dessus."),
}
"""How pip words each, then our words. The order matters: offline, pip also finds no matching version."""


def say(english: str, french: str) -> None:
    """In both languages, since the catalogue needs the environment that is not there yet."""
    print(english, french, sep="\n", file=sys.stderr, flush=True)


def fail(english: str, french: str) -> None:
    say(english, french)
    raise SystemExit(2)


def prepare(extras: str) -> None:
    """A marker records each finished install, so that later launches need no network."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = project["optional-dependencies"]
    wanted = project["dependencies"] + [each for extra in extras.split() for each in optional[extra]]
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
    complaint = install(wanted, pinned=True)
    if cause_of(complaint) == "no_version":
        say(
            "The usual versions do not fit this system. Looking for others.",
            "Les versions habituelles ne conviennent pas à ce système. Recherche d’autres versions.",
        )
        complaint = install(wanted, pinned=False)
    if complaint:
        print(complaint, file=sys.stderr)
        missing = re.search(r"No matching distribution found for ([\w.-]+)", complaint)
        facts = {
            "package": missing[1] if missing else "pip",
            "python": f"Python {platform.python_version()} ({64 if sys.maxsize > 2**32 else 32} bits)",
            "system": platform.platform(terse=True),
            "folder": ENVIRONMENT,
        }
        fail(*(text.format_map(facts) for text in CAUSES[cause_of(complaint)][1:]))
    marker.touch()


def install(wanted: list[str], pinned: bool) -> str:
    """What pip said, if it failed. Ready-made packages only: a GM has no compiler."""
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
    if pinned:
        command += ["-c", CONSTRAINTS.name]
    result = subprocess.run(
        [*command, *wanted], cwd=CONSTRAINTS.parent, capture_output=True, text=True, errors="replace"
    )
    return (result.stderr.strip() or f"pip: {result.returncode}") if result.returncode else ""


def cause_of(complaint: str) -> str:
    return next((cause for cause, (sign, _, _) in CAUSES.items() if re.search(sign, complaint)), "")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        fail("Opposition Tracker needs Python 3.11 or later.", "Opposition Tracker demande Python 3.11 ou plus récent.")
    extras, commands = TASKS.get(arguments[0] if arguments else "", ("", []))
    prepare(extras)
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
