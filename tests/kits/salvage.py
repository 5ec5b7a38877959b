from moondeck.engine.records import view

VARIANTS = []


def assert_conserved(state):
    assert sorted(state.to_dict()["crates"]) == [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3]


def scramble(state, seat, rng):
    s = view(state.record)[0]
    sealed = list(s.crates[s.opened :])
    for place, parts in enumerate(rng.sample(sealed, len(sealed)), start=s.opened):
        s.crates[place] = parts
