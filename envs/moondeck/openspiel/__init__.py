"""Our games in OpenSpiel. Importing this registers each as `moondeck_NAME`, and needs the extra `openspiel`."""

import warnings

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ImportError('moondeck.openspiel needs pyspiel. Install with: pip install "moondeck[openspiel]"') from error

from moondeck.openspiel.bots import BotAgent
from moondeck.openspiel.game import game_type, loaded, short_name
from moondeck.registry import PlugInWarning, names

__all__ = ["BotAgent", "register_games"]


def register_games() -> None:
    """Register the games that OpenSpiel does not have yet. Call it if `moondeck.register` ran after this import.

    Example:
        >>> import pyspiel
        >>> moondeck.openspiel.register_games()
        >>> pyspiel.load_game("moondeck_long_cold", {"players": 2}).num_players()
        2
    """
    known = pyspiel.registered_names()
    for name in (name for name in names() if short_name(name) not in known):
        try:
            pyspiel.register_game(game_type(name), loaded(name))
        except ValueError as error:
            warnings.warn(f"the game {name} is left out of OpenSpiel: {error}", PlugInWarning, stacklevel=2)


register_games()
