"""The command line. Only the window needs a display."""

import io
import os
import sys

from tracker.base.refusal import Refusal
from tracker.cli.arguments import parse
from tracker.text.refusals import explain


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments, lang = parse(sys.argv[1:] if argv is None else argv)
    try:
        status: int = arguments.run(arguments, lang) or 0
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
