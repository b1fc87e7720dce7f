"""Where things are in the source tree."""

from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
TOP = TESTS.parent
CASES = TESTS / "cases"
FAULTS = CASES / "faults"
SCHEMA = TOP / "schemas" / "assembly-1.xsd"

# Real robots, which are not part of the project. Tests that use them are skipped without them.
CORPUS = TOP.parent / "shared" / "corpus"
