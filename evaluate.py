"""The same as `moondeck evaluate`."""

import sys

from moondeck_agents.cli import main

if __name__ == "__main__":
    sys.exit(main(["evaluate", *sys.argv[1:]]))
