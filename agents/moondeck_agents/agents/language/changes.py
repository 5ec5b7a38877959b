"""What has changed in a seat's view, line by line. A line is known by its label, which is its first words."""

import re
from collections import defaultdict

DRAWING = "the drawing"
UNCHANGED = " (as before)"
GONE = "No longer shown: "
_LABEL = re.compile(r"[^:,.(\[]*")
_WORD = re.compile(r"[^\W\d_]{3}")
Key = tuple[str, ...]  # the label of an indented line comes after that of the line which it stands under


def keyed(view: str) -> list[tuple[Key, str]]:
    """The rows of a map share one key, since a row means little without the others."""
    lines, heading = list[tuple[Key, str]](), tuple[str, ...]()
    for line in filter(str.strip, view.splitlines()):
        label = _LABEL.match(line)[0].strip() or line.strip()  # type: ignore[index]
        if "  " in line.strip() or not _WORD.search(line):
            lines.append(((DRAWING,), line))
        elif line[0].isspace():
            lines.append(((*heading, label), line))
        else:
            lines.append((heading := (label,), line))
    return lines


def grouped(lines: list[tuple[Key, str]]) -> dict[Key, list[str]]:
    groups = defaultdict(list)
    for key, line in lines:
        groups[key].append(line)
    return dict(groups)


def changes(before: str, after: str) -> list[str]:
    """All the lines of each label that has changed, and then the labels that are gone."""
    old, new = grouped(keyed(before)), grouped(lines := keyed(after))
    told, heading = list[str](), tuple[str, ...]()
    for key, line in lines:
        if new[key] != old.get(key):
            if len(key) > 1 and key[:1] != heading:
                told.append(key[0] + UNCHANGED)
            told.append(line)
            heading = key[:1]
    gone = [" / ".join(key) for key in old if key not in new]
    return told + [GONE + "; ".join(gone)] * bool(gone)
