"""Names for generated cards, enemies and missions. A card's noun tells its type, and its adjective its first effect."""

from collections.abc import Container
from typing import Any

from .draws import Draws


def _lists(**words: str) -> dict[str, list[str]]:
    return {key: text.split() for key, text in words.items()}


_NOUNS = _lists(
    maneuver="Dash Gambit Sortie Sweep Feint Push Drive Move",
    person="Miner Courier Botanist Pilot Welder Clerk Surveyor Cook Teacher Cadet",
    animal="Mastiff Ferret Falcon Boar Lynx",
    melee="Cleaver Maul Pike Wrench Sabre Pickaxe",
    thrown="Grenade Flask Canister Bolas Charge",
    firearm="Carbine Revolver Repeater Railgun Musket Cannon Sidearm Launcher",
    trap="Mine Snare Pit Tripwire Deadfall Net Grid Ambush",
    vehicle="Crawler Buggy Hauler Skiff Tram Tractor",
    facility="Depot Bunker Outpost Station Dome Tower",
    training="Drill Doctrine Routine Course Instinct Method",
    medical="Serum Injector Salve Tonic Dressing",
    equipment="Rig Beacon Module Pack Drone Scanner",
    armor="Vest Plate Helmet Shield Suit",
    supply="Clip Belt Cells Crate Rounds",
)
_ADJECTIVES = _lists(
    lethal="Keen Heavy Barbed Grim Plasma Piercing",
    bashing="Blunt Sonic Jolting Stunning Weighted",
    suppression="Watchful Wary Covering Smoking Hushed",
    discard_enemy="Nimble Evasive Swift Blinding Sly",
    kill_enemy="Deadly Precise Ruthless Final",
    ram="Plated Roaring Runaway Iron",
    kill_all="Seismic Thermal Ruinous Doomsday",
    cure="Cleansing Blessed Purging Silver",
    heal="Soothing Mending Warm Gentle",
    prevent="Sturdy Guarding Hardened Padded",
    explore="Curious Roving Ranging Eager",
    retrieve="Thrifty Foraging Lucky Handy",
    prepare="Primed Powered Instant Ready",
    save="Homeward Merciful Rescue Orderly",
    recover="Research Sterile Chemical Surgical",
    become_ammo="Spare Surplus Reserve Extra",
    aim="Steady Patient Calm Sharp",
    free_persons="Open Sheltered Friendly Hidden",
    none="Stranded Weary Young Frightened Elderly Lost",
)
_ENEMIES = _lists(
    level_1="Cultists Thralls Scavengers Wretches Acolytes",
    level_2="Raiders Zealots Marauders Enforcers Reavers",
    level_3="Hunters Wraiths Butchers Prowlers Inquisitors",
    level_4="Colossus Juggernaut Abomination Tyrant Leviathan",
)
_TITLES = _lists(
    mood="Silent Broken Burning Frozen Distant Sunken Hollow Last Outer Shrouded Bitter Ashen",
    place="Crater Ridge Airlock Foundry Terminal Basin Rille Quarry Relay Garden Hangar Vault",
)


def card_name(draws: Draws, card: dict[str, Any], taken: Container[str]) -> str:
    adjectives = _ADJECTIVES[card["abilities"][0]["effect"] if "abilities" in card else "none"]
    while (name := f"{draws.one_of(adjectives)} {draws.one_of(_NOUNS[card['type']])}") in taken:
        pass
    return name


def enemy_name(draws: Draws, level: int) -> str:
    return draws.one_of(_ENEMIES[f"level_{level}"])


def mission_title(draws: Draws) -> str:
    return f"The {draws.one_of(_TITLES['mood'])} {draws.one_of(_TITLES['place'])}"
