"""No command: the window."""

from argparse import Namespace

from tracker.phones.address import listen, read_place
from tracker.prerequisites import require_qt
from tracker.text.language import Language


def run(arguments: Namespace, lang: Language) -> int:
    share = None if arguments.share is None else read_place(arguments.share)
    if share is not None and share.host:
        listen(share.host, 0).close()  # An address that is not this computer's is refused before anything is written.
    require_qt(display=True)
    from tracker.app import run as open_window  # It loads Qt, which the other commands do without.

    return open_window(arguments.campaign, arguments.demo, arguments.lang, share)
