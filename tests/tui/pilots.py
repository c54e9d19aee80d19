"""Driving a screen as a player does: by what it shows."""

from contextlib import asynccontextmanager
from unittest.mock import patch

from twentyone.tui.app import POLL_SECONDS, TwentyoneApp


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        strips = self.app.screen._compositor.render_strips()
        return [strip.text for strip in strips]

    @property
    def sees(self):
        return "\n".join(self.lines)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def settle(self):
        """Each pause empties the widgets' queues: of a key, and of the layout that follows."""
        for _ in range(2):
            await self.pilot.pause(0)

    async def wait(self):
        """For what the screen polls for."""
        await self.pilot.pause(2 * POLL_SECONDS)
        await self.settle()

    async def click(self, text):
        row = max(at for at, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(self.lines[row].index(text), row))
        await self.settle()


@asynccontextmanager
async def opened(screen, size=(80, 24)):
    async with TwentyoneApp(screen).run_test(size=size) as pilot:
        player = Player(pilot)
        await pilot.pause()
        # Textual's own wait sleeps twice for every key, until the processor looks idle.
        with patch("textual.app.wait_for_idle", lambda _: pilot._wait_for_screen()):
            yield player
