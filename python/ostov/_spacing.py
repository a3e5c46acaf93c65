"""What `Tree.spacing` returns."""

from typing import NamedTuple


class Spacing(NamedTuple):
    """How far apart the two closest clusters are."""

    distance: float
    """The least distance between items of different clusters."""

    pair: tuple[int, int]
    """Two rows at that distance, lower first."""

    tied: bool
    """Whether an edge of the same weight was kept, so that row order chose the clusters."""
