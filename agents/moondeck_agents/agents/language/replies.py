"""Reading a model's reply. One that could mean two moves means none."""

import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

_THOUGHTS = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_LABELS = r"(move|answer|action|choice|say|notes?)[*_\"' ]{0,4}[:=]"
_FIRST_LABEL = re.compile(rf"[\W_]{{0,8}}(?:(?:my|final|private) ){{0,2}}{_LABELS}", re.IGNORECASE)
_LATER_LABEL = re.compile(r"(?<=[\s*_])(Move|Say|Notes?)[*_]{0,2}:")
_NOTHING = ("", "none", "nothing", "n a", "no message")
_MARKUP = " \t*_`"
_COMMENT = re.compile(r"[(\[,;.!\n]|\s[-\u2013\u2014]|\u2014|\s(?:because|since)\b", re.IGNORECASE)
_DOUBT = re.compile(r"\?|\b(?:or|unless|instead|wait|actually|otherwise|maybe)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\W*(?:(?:option|number|move|choice)\W*)?([0-9]{1,4})\b(.*)", re.IGNORECASE | re.DOTALL)
_I_WILL = r"\W*I(?:['\u2019](?:ll|d)| will| would)?\s+"
_LEAD_INS = [
    re.compile(each, re.IGNORECASE) for each in ("", _I_WILL, _I_WILL + r"(?:choose|pick|take|select|play|go with)\s+")
]
_LONGEST_ANSWER = 2000  # characters, with any comment


class Parts(NamedTuple):
    answers: list[str]  # each text that is labelled as the move, or else the whole reply if it has no labels
    message: str
    notes: list[str]


def without_thoughts(reply: str) -> str:
    """Some servers leave out the opening tag."""
    return _THOUGHTS.sub("", reply).rpartition("</think>")[2].strip()


def words(text: str) -> str:
    """Without case, punctuation or markup."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def parts_of(reply: str) -> Parts:
    """A message is the rest of its line and no more, so that no reasoning and no note is ever said aloud."""
    fields = _json_fields(reply) or _labelled(reply)
    said = [_unquoted(text) for label, text in fields if label == "say" and words(text) not in _NOTHING]
    notes = [text for label, text in fields if label.startswith("note") and words(text) not in _NOTHING]
    answers = [text for label, text in fields if label == "move"]
    answers = answers or [text for label, text in fields if label in ("answer", "action", "choice")]
    return Parts(answers if fields else [reply], said[-1] if said else "", notes)


def _json_fields(reply: str) -> list[tuple[str, str]]:
    with suppress(ValueError, RecursionError):
        pairs = json.loads(reply.strip("` \n").removeprefix("json"), object_pairs_hook=tuple)
        if isinstance(pairs, tuple):
            return [(key.casefold(), str(value)) for key, value in pairs if isinstance(value, str | int)]
    return []


def _labelled(reply: str) -> list[tuple[str, str]]:
    fields, lines = list[tuple[str, str]](), [line for line in reply.splitlines() if line.strip()]
    for line in lines:
        if first := _FIRST_LABEL.match(line):
            labelled = [first[1], *_LATER_LABEL.split(line[first.end() :])]
            fields += [(k.casefold(), v.strip(_MARKUP)) for k, v in zip(labelled[::2], labelled[1::2], strict=True)]
        elif fields and (fields[-1] == ("move", "") or fields[-1][0].startswith("note")):
            fields[-1] = fields[-1][0], f"{fields[-1][1]} {line}".strip()
    if lines and not any(label == "move" for label, _ in fields):  # as in "That is safest. Move: pass"
        later = _LATER_LABEL.split(lines[-1])[1:]
        fields += [("move", text) for label, text in zip(later[::2], later[1::2], strict=True) if label == "Move"]
    return fields


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] + text[-1] in ('""', "\u201c\u201d") else text


def is_numbered(names: Sequence[str]) -> bool:
    """Whether a menu of these moves has numbers, which it cannot if a move's own name is one."""
    return not any(words(name).isdecimal() for name in names)


def chosen(answers: Sequence[str], names: Sequence[str]) -> int | None:
    """The index of the one move that all of these answers name."""
    meant = set[int | None]()
    for answer in set(answers):
        leads = (lead.match(answer) for lead in _LEAD_INS if len(answer) <= _LONGEST_ANSWER)
        meant |= {_meaning(answer[lead.end() :], names) for lead in leads if lead} - {None} or {None}
    return meant.pop() if len(meant) == 1 else None


def _meaning(answer: str, names: Sequence[str]) -> int | None:
    if (index := _by_name(answer, names)) is not None:
        return index
    if not (is_numbered(names) and (number := _NUMBER.fullmatch(answer)) and 1 <= int(number[1]) <= len(names)):
        return None
    index, rest = int(number[1]) - 1, number[2]
    if answer[: number.start(1)].endswith("-") or _DOUBT.match(rest.strip()):
        return None
    is_remark = re.match(r"\W*(?:because|since)\b", rest) and not _casts_doubt(rest, names, index)
    return index if not words(rest) or is_remark or _by_name(rest.lstrip(".):- ("), names) == index else None


def _by_name(answer: str, names: Sequence[str]) -> int | None:
    """A name may be followed by a remark, unless that could be the rest of a longer name."""
    plain = [words(name) for name in names]
    if (bare := answer.strip(_MARKUP).casefold()) in (exact := [name.casefold() for name in names]):
        return exact.index(bare)
    for end in reversed([*(mark.start() for mark in _COMMENT.finditer(answer)), len(answer)]):
        if (head := words(answer[:end])) and head in plain:
            index, remark = plain.index(head), answer[end:]
            longer = words(remark) and any(name.startswith(head + " ") for name in plain)
            unsure = plain.count(head) > 1 or longer or _casts_doubt(remark, names, index)
            return None if unsure or answer.count("?") > names[index].count("?") else index
    return None


def _casts_doubt(remark: str, names: Sequence[str], index: int) -> bool:
    spaced = f" {words(remark)} "
    return bool(_DOUBT.search(remark)) or any(
        f" {words(name)} " in spaced for k, name in enumerate(names) if k != index
    )
