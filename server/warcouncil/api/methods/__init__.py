"""The JSON-RPC methods. Importing a module here publishes the methods that it declares."""

import importlib
import pkgutil

from warcouncil.api.registry import METHODS

for _found in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_found.name}")

__all__ = ["METHODS"]
