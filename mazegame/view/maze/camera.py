"""Scroll a viewport over content that is larger than its window."""

from mazegame.view.canvas import Rect

PAN_STEPS_PER_WINDOW = 6
SCROLL_MARGIN_DIVISOR = 4  # the camera scrolls when the focus is in the outer quarter


class Camera:
    def __init__(self) -> None:
        self.viewport = Rect(0, 0, 0, 0)
        self.is_following = True
        self._content_size = (0, 0)

    def pan(self, dx: int, dy: int) -> None:
        x, y, width, height = self.viewport
        x += dx * max(1, width // PAN_STEPS_PER_WINDOW)
        y += dy * max(1, height // PAN_STEPS_PER_WINDOW)
        self.viewport = Rect(x, y, width, height)
        self.is_following = False

    def center_unless_panned(
        self, content_size: tuple[int, int], window: Rect, point: tuple[int, int]
    ) -> Rect:
        """Return the viewport, centered on `point` unless the user has panned."""
        if self.is_following:
            self._content_size = (0, 0)
        return self.scroll_to_follow_focus(content_size, window, point)

    def scroll_to_follow_focus(
        self, content_size: tuple[int, int], window: Rect, focus: tuple[int, int]
    ) -> Rect:
        """Return the viewport, scrolled to keep `focus` away from its edges.

        It is centered on `focus` whenever `content_size` changes.
        """
        is_new = content_size != self._content_size
        self._content_size = content_size
        self.is_following |= is_new

        def compute_axis_scroll_offset(
            offset: int, position: int, window_length: int, content_length: int
        ) -> int:
            margin = window_length // SCROLL_MARGIN_DIVISOR
            if is_new:
                offset = position - window_length // 2
            elif self.is_following:
                offset = max(position + margin + 1 - window_length, min(offset, position - margin))
            return max(0, min(offset, content_length - window_length))

        x = compute_axis_scroll_offset(self.viewport.x, focus[0], window.width, content_size[0])
        y = compute_axis_scroll_offset(self.viewport.y, focus[1], window.height, content_size[1])
        self.viewport = Rect(x, y, window.width, window.height)
        return self.viewport
