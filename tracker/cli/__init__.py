"""The command line. Each command's module is loaded only when it is run, and only the window needs a display."""

import gc
import io
import os
import sys
from importlib import import_module

from tracker.cli.arguments import parse
from tracker.rules.refusal import Refusal
from tracker.text.refusals import explain


def main(argv: list[str] | None = None) -> int:
    # At the default of 700, a long export spends much of its time looking for cycles that are not there.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments, lang = parse(sys.argv[1:] if argv is None else argv)
    try:
        status: int = import_module(f"tracker.cli.{arguments.module}").run(arguments, lang) or 0
    except Refusal as refusal:
        print(explain(lang, refusal), file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status
