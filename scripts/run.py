"""Set War Council up, serve it with a demo battle and print the GM's link. Takes `serve`'s options."""

import os
import subprocess
import sys
from contextlib import suppress

from environment import PYTHON, prepare


def main() -> None:
    prepare("run")
    opening = ["--open"] if sys.stdout.isatty() else []
    command = [str(PYTHON), "-m", "warcouncil", "serve", "--demo", *opening, *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with suppress(KeyboardInterrupt):
        sys.exit(subprocess.run(command).returncode)


if __name__ == "__main__":
    main()
