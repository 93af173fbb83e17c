from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"

# Real actors are other people's work, so they are kept outside the repository.
REAL_ACTORS = ROOT.parent / "shared" / "actors"
needs_real_actors = pytest.mark.skipif(not REAL_ACTORS.is_dir(), reason="no real actors beside this checkout")
