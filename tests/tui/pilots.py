"""Driving a screen as a player does: by what it shows."""

from contextlib import asynccontextmanager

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
        await self.wait()

    async def wait(self):
        await self.pilot.pause(2 * POLL_SECONDS)
        await self.pilot.pause()

    async def click(self, text):
        row = max(at for at, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(self.lines[row].index(text), row))
        await self.wait()


@asynccontextmanager
async def opened(screen, size=(80, 24)):
    async with TwentyoneApp(screen).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
