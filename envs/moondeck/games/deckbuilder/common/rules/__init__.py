"""Moving cards, using them, and the stack of tasks that `flow` works through. `hooks` has what a game must add."""
