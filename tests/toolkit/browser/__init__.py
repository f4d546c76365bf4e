"""Browser tests. `test_web.py` collects them, so that they share its server and its browser."""

import pytest

_MODULES = ("answers", "outages", "runs", "tab", "workspaces")
pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in _MODULES))
