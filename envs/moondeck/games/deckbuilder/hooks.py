"""The points at which the two games differ."""

from moondeck.authoring import Hooks

hooks = Hooks()
