"""No command: the window."""

import gc
from argparse import Namespace

from tracker.prerequisites import require_qt
from tracker.text.language import Language


def run(arguments: Namespace, lang: Language) -> int:
    require_qt(display=True)
    gc.disable()  # Until the window is up: all that loads by then stays, so collecting would find nothing.
    from tracker.app import run as open_window

    return open_window(arguments.campaign, arguments.demo, arguments.lang)
