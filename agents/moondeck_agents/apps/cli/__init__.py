"""The `moondeck` command. Bad input gets one message on stderr and exit status 2."""

import argparse
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from moondeck import PlugInWarning
from moondeck.authoring import choice
from moondeck_agents.apps.cli import (
    bench,
    check,
    compile,
    evaluate,
    generate,
    listing,
    play,
    protocol,
    replay,
    solve,
    train,
)
from moondeck_agents.engine import advice
from moondeck_agents.extras import MissingExtraError
from moondeck_agents.match.players import fault_in
from moondeck_agents.networks.policy_file import supplied
from moondeck_agents.user_code import culprit_of

COMMANDS = {
    "train": train,
    "evaluate": evaluate,
    "protocol": protocol,
    "list": listing,
    "generate": generate,
    "play": play,
    "replay": replay,
    "solve": solve,
    "bench": bench,
    "check": check,
    "compile": compile,
}
INTERRUPTED, READER_GONE = 130, 141  # as shells report SIGINT and SIGPIPE


def command_parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The whole command line's, and each command's own."""
    parser = argparse.ArgumentParser(prog="moondeck", description="Tabletop games for reinforcement learning.")
    commands = parser.add_subparsers(dest="command", required=True)
    parsers = {}
    for name, module in COMMANDS.items():
        parsers[name] = commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        module.add_arguments(parsers[name])
    return parser, parsers


def main(argv: Sequence[str] | None = None) -> int:
    arguments, (parser, parsers) = list(sys.argv[1:] if argv is None else argv), command_parsers()
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # for module:Class
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a user's names may not fit the terminal's encoding
    try:
        if arguments and not arguments[0].startswith("-"):
            arguments[0] = choice("command", arguments[0], COMMANDS)
        args, unknown = parser.parse_known_args(arguments, argparse.Namespace(words=[parser.prog, *arguments]))
        if unknown:
            _refuse(unknown[0], parsers[args.command])
        with _sigterm_as_ctrl_c(), _plain_plug_in_warnings(), supplied(*getattr(args, "networks", None) or ()):
            finished = COMMANDS[args.command].run(args)
        sys.stdout.flush()
        return 0 if finished else INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails too
        return READER_GONE
    except Exception as error:
        theirs = culprit_of(error) or fault_in(error)  # the user's own code raised it
        if not (theirs or isinstance(error, ValueError | OSError | MissingExtraError)):
            raise
        message = str(error) if isinstance(error, ValueError) or not theirs else f"{type(error).__name__}: {error}"
        print("moondeck: error: " + "\n".join([message, *getattr(error, "__notes__", ())]), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED


@contextmanager
def _sigterm_as_ctrl_c() -> Iterator[None]:
    """Job schedulers send it, and a command should then keep what it keeps on Ctrl-C."""
    if threading.current_thread() is not threading.main_thread():  # no other can set a handler
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _plain_plug_in_warnings() -> Iterator[None]:
    """Python's own form names a line of our code, which has nothing to do with the plug-in."""
    usual = warnings.formatwarning

    def formatted(message: Any, category: type[Warning], *rest: Any) -> str:
        return f"moondeck: warning: {message}\n" if category is PlugInWarning else usual(message, category, *rest)

    warnings.formatwarning = formatted  # type: ignore[assignment]
    try:
        yield
    finally:
        warnings.formatwarning = usual


def _refuse(argument: str, parser: argparse.ArgumentParser) -> None:
    if argument.startswith("-"):
        shown = [each for each in parser._actions if each.dest != "help" and each.help != argparse.SUPPRESS]
        flags = [flag for each in shown for flag in each.option_strings if flag.startswith("--")]
        raise ValueError(f"unknown flag {argument!r}. {advice(argument.partition('=')[0], flags)}")
    raise ValueError(f"unexpected argument {argument!r}")
