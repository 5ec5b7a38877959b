"""What the heuristics of the two deck-builders share: deal with the attackers, then spend the hand on the goal.

Cards are judged by their costs and effects, so they play those of a pack too. `heuristics.luna` and
`heuristics.long_cold` each add their game's rules of thumb, and their own weights.
"""
