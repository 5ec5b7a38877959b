from moondeck.engine.records import view

VARIANTS = []


def assert_conserved(state):
    assert sorted(state.roles()) == [0, 0, 1]


def scramble(state, seat, rng):
    whole, others = state.to_dict(), [other for other in range(3) if other != seat]
    if not state.is_terminal and whole["wolf"] != seat and all(whole["alive"] >> other & 1 for other in others):
        view(state.record)[0].wolf = rng.choice(others)
