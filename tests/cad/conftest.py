"""What the tests of parts that are made here share."""

import pytest


@pytest.fixture
def shop(robot):
    """An empty assembly, with an empty cache and an empty library of its own."""
    robot.cli.environment |= {"XDG_CACHE_HOME": str(robot.cli.folder / "cache"),
                              "XDG_DATA_HOME": str(robot.cli.folder / "data")}
    return robot


@pytest.fixture
def plate(shop):
    """With the part "plate", a box of 60 × 40 × 10."""
    shop("shape", "plate", "--add", "box", "--size", "60,40,10")
    return shop
