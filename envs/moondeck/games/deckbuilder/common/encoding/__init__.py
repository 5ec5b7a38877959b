"""The parts of observations and move features that both games have, and the estimates that they report."""
