from moondeck.engine.records import view

VARIANTS = []


def assert_conserved(state):
    taken = sum(int(event[-2]) for event in state.events(0) if " takes " in event)
    assert state.to_dict()["stones"] == 8 - taken


def scramble(state, seat, rng):
    if not any(event.startswith(f"Seat {1 - seat} holds") for event in state.events(seat)):
        view(state.record)[0].card[1 - seat] = rng.randint(1, 6)
