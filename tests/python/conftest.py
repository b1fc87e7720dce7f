"""The editor's scripts are replayed here, so these tests have its fixtures too."""

from gui.conftest import desktop, paper, start  # noqa: F401
