"""The same as `moondeck evaluate`."""

import sys

from moondeck_agents.apps.cli import main

if __name__ == "__main__":
    sys.exit(main(["evaluate", *sys.argv[1:]]))
