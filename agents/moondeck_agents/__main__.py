import sys

from moondeck_agents.apps.cli import main

sys.exit(main())
