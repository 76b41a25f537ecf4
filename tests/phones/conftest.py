from tests.widgets.conftest import fusion, gm  # noqa: F401
