"""A real browser, for the tests and for the screenshots."""

import os
import shutil
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 390, "height": 844}
DESK = {"width": 1440, "height": 900}
SMALL_PHONES = [(375, 553), (320, 568), (553, 375), (568, 320)]
"""What a browser leaves of the smallest phones' screens, upright and on their sides."""
PATIENCE_MS = 120_000
"""Long enough for the solver to compile on a busy machine."""

_OUT_OF_VIEW = """(all) => all.flatMap((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [[x, y], [left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    const { pointerEvents } = element.style;
    element.style.pointerEvents = "auto";
    const hits = points.map((point) => document.elementFromPoint(...point));
    element.style.pointerEvents = pointerEvents;
    const other = hits.find((hit) => !all.some((one) => one.contains(hit)));
    if (other === undefined) return [];
    const tag = (one) => one.cloneNode().outerHTML.slice(0, 100);
    const where = other ? `behind, or cut off by, ${tag(other)}` : "outside the window";
    return `${tag(element)} at ${[left, top, right, bottom].map(Math.round)} is ${where}`;
})"""


def do_without(reason):
    """CI has all that these tests need, so there a skip is a failure."""
    (pytest.fail if os.environ.get("TWENTYONE_NEEDS_BROWSER") else pytest.skip)(reason)


def require_browser():
    if not find_spec("playwright"):
        do_without("the browser tests need Playwright: install the extra 'dev'")
    if not shutil.which("chromium"):
        do_without("the browser tests need chromium on the PATH")


def expect(target):
    """Playwright's, for tests that must load without it."""
    from playwright.sync_api import expect

    return expect(target)


@contextmanager
def launched(*flags):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS / 4)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield browser
        browser.close()


def new_page(browser, address, errors, size=PHONE, pace="instant", **options):
    """A page that has the server's cookie, so that `page.goto("/chart")` opens that screen."""
    origin = address.url().partition("/?")[0]
    phone = size is not DESK
    usual = {"reduced_motion": "reduce", "has_touch": phone, "is_mobile": phone}
    context = browser.new_context(base_url=origin, viewport=size, **usual | options)
    context.add_init_script(f"try {{ localStorage.pace ??= {pace!r} }} catch {{}}")
    context.set_default_timeout(PATIENCE_MS)
    context.add_cookies(
        [{"name": f"twentyone-{address.port}", "value": address.key, "url": origin}]
    )
    context.on("weberror", lambda event: errors.append(event.error.stack))
    context.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    return context.new_page()


def assert_in_view(*targets, sizes=SMALL_PHONES):
    """At each size, all that the locators match is whole, uncovered and needs no scrolling.

    One locator's matches may overlap each other, as a hand's cards do. With no `sizes`, the
    window is taken as it is.
    """
    page, faults = targets[0].page, []
    before = page.viewport_size
    for target in targets:
        expect(target.first).to_be_visible()
    for width, height in sizes or [(before["width"], before["height"])]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        found = [fault for target in targets for fault in target.evaluate_all(_OUT_OF_VIEW)]
        faults += [f"{width}×{height}: {fault}" for fault in found]
    page.set_viewport_size(before)
    assert not faults, "\n".join(faults)


def faults_in_looks(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate(
        "axe.run({resultTypes: ['violations'], preload: false}).then((run) => run.violations)"
    )
    faults = [
        f"{fault['id']}: {node['html'][:120]}: {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
    width = page.evaluate("document.documentElement.scrollWidth")
    if width > page.viewport_size["width"]:
        faults.append(f"the page is {width} wide")
    return faults
