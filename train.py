"""The same as `moondeck train`."""

import sys

from moondeck_agents.apps.cli import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
