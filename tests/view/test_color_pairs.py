"""Color pair allocation, against mocks of several curses libraries."""

import sys

import pytest

curses = pytest.importorskip("curses")

from mazegame.rendering import color_ids  # noqa: E402
from mazegame.view.styles import (  # noqa: E402
    ACCENT,
    BADGE_COLORS,
    MUTED,
    make_badge_style,
    make_style,
)
from mazegame.view.terminal import color_pairs  # noqa: E402
from mazegame.view.terminal.color_pairs import CursesAttributeCache  # noqa: E402
from mazegame.view.themes import (  # noqa: E402
    TERMINAL_DEFAULT,
    THEMES,
)


@pytest.fixture
def create_attribute_cache(monkeypatch):
    """Return a factory for (attribute cache, initialized pairs) on a strict mock of curses."""

    def create(color_count, pair_count=256, *, has_default_colors=True, is_wine=False):
        initialized_pairs = {}

        def init_pair(number, *pair):
            assert 0 < number < pair_count and all(
                -has_default_colors <= color < color_count for color in pair
            )
            initialized_pairs[number] = pair

        def use_default_colors():
            if not has_default_colors:
                raise curses.error

        fakes = {
            "COLORS": color_count,
            "COLOR_PAIRS": pair_count,
            "has_colors": lambda: True,
            "start_color": lambda: None,
            "color_pair": lambda number: number,
            "init_pair": init_pair,
            "use_default_colors": use_default_colors,
        }
        for name, fake in fakes.items():
            monkeypatch.setattr(curses, name, fake, raising=False)
        monkeypatch.setattr(color_pairs, "is_wine", lambda: is_wine)
        monkeypatch.delenv("NO_COLOR", raising=False)
        return CursesAttributeCache(), initialized_pairs

    return create


@pytest.mark.skipif(sys.platform == "win32", reason="PDCurses has at least 16 colors")
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize(
    "color_count, pair_count", [(8, 8), (8, 64), (16, 256), (88, 7744), (256, 65536)]
)
@pytest.mark.parametrize("has_default_colors", [True, False])
def test_styles_stay_within_terminal_color_limits(
    create_attribute_cache, theme, color_count, pair_count, has_default_colors
):
    cache, initialized_pairs = create_attribute_cache(
        color_count, pair_count, has_default_colors=has_default_colors
    )
    cache.set_theme(theme)
    backgrounds = color_ids.VOID, *BADGE_COLORS
    attributes = {
        cache[make_style(foreground, background)]
        for foreground in theme.colors_256
        for background in backgrounds
    }
    assert {attribute & 255 for attribute in attributes} == {0, *initialized_pairs}
    assert max(map(max, initialized_pairs.values())) >= {8: 1, 16: 8, 88: 8, 256: 16}[color_count]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_windows_gets_256_colors_unaltered_by_bold(create_attribute_cache, monkeypatch, theme):
    monkeypatch.setattr(sys, "platform", "win32")
    cache, initialized_pairs = create_attribute_cache(768)
    cache.set_theme(theme)
    assert cache.color_count == 256
    for color_id, color in theme.colors_256.items():
        attribute = cache[make_style(color_id)]
        if color != TERMINAL_DEFAULT:
            assert initialized_pairs[attribute & 255][0] == color
            assert not attribute & curses.A_BOLD
            assert color >= 16, "PDCurses numbers the first 16 colors in another order"


def test_bold_stays_with_256_colors_on_ncurses(create_attribute_cache, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    cache, _ = create_attribute_cache(256)
    cache.set_theme(THEMES["default"])
    assert cache[make_style(ACCENT)] & curses.A_BOLD


@pytest.mark.parametrize("color_count, is_wine", [(768, True), (16, False)])
def test_wine_and_legacy_consoles_get_16_colors(
    create_attribute_cache, monkeypatch, color_count, is_wine
):
    monkeypatch.setattr(sys, "platform", "win32")
    cache, initialized_pairs = create_attribute_cache(color_count, is_wine=is_wine)
    cache.set_theme(THEMES["default"])
    assert (
        len(
            {
                cache[style]
                for style in (
                    make_badge_style(color_ids.PLAYER),
                    make_style(MUTED),
                    make_style(color_ids.FRONTIER),
                )
            }
        )
        == 3
    )
    assert max(map(max, initialized_pairs.values())) < 16


def test_exhausted_pairs_are_reusable_after_reset(create_attribute_cache):
    cache, initialized_pairs = create_attribute_cache(256, 4)
    cache.set_theme(THEMES["default"])
    assert [cache[make_style(color_id)] for color_id in color_ids.VISITED_RAMP[:4]] == [1, 2, 3, 0]
    assert cache.is_exhausted
    cache.reset_pairs()
    assert initialized_pairs[cache[make_style(color_ids.VISITED_RAMP[3])]] == (26, 233)
