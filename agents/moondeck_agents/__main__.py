import sys

from moondeck_agents.cli import main

sys.exit(main())
