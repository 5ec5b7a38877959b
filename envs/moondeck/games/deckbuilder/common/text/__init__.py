"""The wording that both games have, and the helpers with which each writes the rest."""
