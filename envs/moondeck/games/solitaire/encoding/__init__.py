"""Numbers for agents: `fields` declares them, and `observation` and `features` fill them in, helped by `reach`."""
