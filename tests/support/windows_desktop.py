"""The windows and the keyboard of a Windows desktop, as xdotool gives those of X11."""

import ctypes
import time

from tests.support.processes import wait_for

WM_CLOSE, WM_COMMAND, KEY_UP = 0x10, 0x111, 2
BUTTONS = {"next": 1, "cancel": 2, "retry": 4}
KEYS = {"Tab": 0x09, "Return": 0x0D, "shift": 0x10, "ctrl": 0x11, "Escape": 0x1B, "F1": 0x70, "F9": 0x78}


def _visible(enumerate_windows):
    """Each one's handle, with its text."""
    user, found = ctypes.windll.user32, {}

    @ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_ssize_t, ctypes.c_ssize_t)
    def note(window, _):
        if user.IsWindowVisible(window):
            user.GetWindowTextW(window, text := ctypes.create_unicode_buffer(1000), len(text))
            found[window] = text.value
        return True

    enumerate_windows(user, note)
    return found


def titles():
    return _visible(lambda user, note: user.EnumWindows(note, 0))


def words_in(window):
    return "\n".join(_visible(lambda user, note: user.EnumChildWindows(window, note, 0)).values())


def window_titled(words):
    return wait_for(lambda: next((each for each, title in titles().items() if words in title), None), words)


def dialog_saying(words):
    return wait_for(lambda: next((each for each in titles() if words in words_in(each)), None), words)


def click(dialog, button):
    ctypes.windll.user32.PostMessageW(dialog, WM_COMMAND, BUTTONS[button], 0)


def close(window):
    ctypes.windll.user32.PostMessageW(window, WM_CLOSE, 0, 0)
    wait_for(lambda: window not in titles(), "the window to close")


def press(window, *chords):
    user = ctypes.windll.user32
    wait_for(lambda: user.SetForegroundWindow(window) and user.GetForegroundWindow() == window, "the focus")
    time.sleep(0.5)
    for chord in chords:
        codes = [KEYS.get(key) or ord(key.upper()) for key in chord.split("+")]
        for code in codes:
            user.keybd_event(code, user.MapVirtualKeyW(code, 0), 0, 0)
        for code in reversed(codes):
            user.keybd_event(code, user.MapVirtualKeyW(code, 0), KEY_UP, 0)
        time.sleep(0.1)
