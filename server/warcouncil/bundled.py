"""Finds the published schemas and the browser code, in an installed package or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent.parent

SCHEMAS = _ROOT / "schemas"
MODULE = _ROOT / "vtt_module"
