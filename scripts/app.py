"""The entry point of the double-click app that scripts/bundle.py builds."""

import multiprocessing
import sys

if __name__ == "__main__":
    # Forecast workers start this same program again.
    multiprocessing.freeze_support()

    from warcouncil.cli import main

    try:
        main()
    except SystemExit as stop:
        if stop.code and len(sys.argv) == 1 and sys.stdin and sys.stdin.isatty():
            input("\nPress Enter to close this window.")
        raise
