"""The entry point of the `acesup-bot` command."""

import sys
from collections.abc import Sequence

from games.kit._commands import run_command
from games.kit._cores import run_watched


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line. A program that passes its own `arguments` runs them in its process."""
    if arguments is None:
        run_watched(run_command, sys.argv[1:])
    else:
        run_command(arguments)


if __name__ == "__main__":
    main()
