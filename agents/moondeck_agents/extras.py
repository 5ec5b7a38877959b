"""Optional dependencies: a missing one gives the command that installs it."""

from importlib.util import find_spec

_TRAIN = ("torch", "tensorboard", "matplotlib", "psutil", "stable_baselines3", "sb3_contrib")
_MODULES = {
    "train": _TRAIN,
    "llm": ("openai", "platformdirs"),
    "web": ("starlette", "uvicorn"),
    "bench": ("pyspiel", "psutil", "rlcard", "pygame", "chess", "pgx"),
}


class MissingExtraError(ImportError):
    pass


def require(extra: str, purpose: str, *modules: str) -> None:
    """Check for these modules of an extra, or for all of them."""
    if missing := [name for name in modules or _MODULES[extra] if find_spec(name) is None]:
        raise MissingExtraError(f'{purpose} needs {", ".join(missing)}. Install with: pip install "moondeck[{extra}]"')
