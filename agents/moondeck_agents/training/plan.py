"""What a call of `train` comes to. Bad input is refused here, before torch is imported or any file changes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from moondeck_agents.engine import pack_path
from moondeck_agents.networks.run_record import Origin
from moondeck_agents.training.configs import origin_of, read_config
from moondeck_agents.training.folder import require_free
from moondeck_agents.training.own_code import OwnCode
from moondeck_agents.training.resuming import resumption
from moondeck_agents.training.settings import Settings


class Plan(NamedTuple):
    settings: Settings
    folder: Path | None  # None for a new one under runs/
    origin: Origin | None = None
    pack: Path | None = None  # where the settings' pack came from
    overwrite: bool = False


def planned(
    target: str, out: Path | None, flags: Mapping[str, Any], code: OwnCode, resume: bool, overwrite: bool
) -> Plan:
    if resume and overwrite:
        raise ValueError("a run is either resumed or overwritten: give one of the two")
    if resume:
        folder, settings, origin = resumption(target, out, flags)
        plan = Plan(settings, folder, origin)
    else:
        variants = flags.get("algo"), flags.get("network")
        config = read_config(target, *variants)
        settings, pack = config.overridden(flags), pack_path(config.options | flags["options"])
        plan = Plan(settings, out, origin_of(target, *variants), pack, overwrite)
        require_free(out, overwrite)
    settings.require_trainable()
    code.require_all(settings)
    return plan
