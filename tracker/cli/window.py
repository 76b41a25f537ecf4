"""No command: the window."""

from argparse import Namespace

from tracker.prerequisites import require_qt
from tracker.text.language import Language


def run(arguments: Namespace, lang: Language) -> int:
    require_qt(display=True)
    from tracker.app import run as open_window  # It loads Qt, which the other commands do without.

    return open_window(arguments.campaign, arguments.demo, arguments.lang)
