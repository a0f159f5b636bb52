import pytest

from mazegame.model.errors import MazeError
from mazegame.model.game.campaign import Campaign, Level


def create_campaign(**requirements):
    return Campaign(
        [
            Level(level_id, level_id, tuple(required_ids))
            for level_id, required_ids in requirements.items()
        ]
    )


def join_level_ids(levels):
    return "".join(level.id for level in levels)


DIAMOND = create_campaign(d="bc", b="a", a="", c="a", e="ad")


def test_level_unlocks_only_when_every_prerequisite_is_won():
    assert not DIAMOND.are_prerequisites_won("d", {"a", "b"})
    assert DIAMOND.are_prerequisites_won("d", {"a", "b", "c"})


@pytest.mark.parametrize(
    ("won", "available"), [("", "a"), ("a", "cb"), ("abz", "c"), ("abc", "d"), ("abcde", "")]
)
def test_available_levels_are_unlocked_and_not_yet_won(won, available):
    assert sorted(join_level_ids(DIAMOND.list_unlocked_unwon_levels(set(won)))) == sorted(available)


def test_levels_are_in_topological_order():
    assert join_level_ids(DIAMOND.list_levels_in_topological_order()) == "abcde"
    assert list(map(join_level_ids, DIAMOND.tiers)) == ["a", "bc", "d", "e"]


def test_level_cannot_require_itself():
    with pytest.raises(MazeError, match="cycle: b -> b"):
        create_campaign(a="", b="ab")


def test_direct_prerequisites_omit_transitive_ones():
    assert DIAMOND.direct_prerequisites == {
        "a": (),
        "b": ("a",),
        "c": ("a",),
        "d": ("b", "c"),
        "e": ("d",),
    }
