"""The one way to say no."""


class Refusal(Exception):
    """Something asked cannot be done, and nothing has changed. `tracker.text.refusals` words it."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
