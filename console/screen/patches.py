"""Finds the parts of the screen that differ between two frames, so that the rest is left alone."""

from collections.abc import Hashable, Iterable, Sequence

from pygame import Rect

# Something that is drawn, and the box that it stays within. Equal marks look the same.
Mark = tuple[Hashable, tuple[int, ...]]


def between(before: Sequence[Mark], after: Sequence[Mark], screen: Rect) -> list[Rect]:
    """The marks are in drawing order. No patch overlaps another, or cuts a changed mark in two."""
    changed = set(before) ^ set(after)
    kept_before = [mark for mark in before if mark not in changed]
    kept_after = [mark for mark in after if mark not in changed]
    if kept_before != kept_after:  # another one now lies on top
        return [screen]
    return _merged(screen.clip(box) for _, box in changed)


def _merged(boxes: Iterable[Rect]) -> list[Rect]:
    patches: list[Rect] = []
    for box in filter(None, boxes):
        while (hit := box.collidelist(patches)) >= 0:
            box.union_ip(patches.pop(hit))
        patches.append(box)
    return patches
