"""A real browser, for the tests and for the screenshots."""

import shutil
from contextlib import contextmanager
from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 390, "height": 844}
DESK = {"width": 1440, "height": 900}
PATIENCE_MS = 120_000
"""Long enough for the solver to compile on a busy machine."""


def expect(target):
    """Playwright's, for tests that must load without it."""
    from playwright.sync_api import expect

    return expect(target)


@contextmanager
def launched():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS / 4)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def new_page(browser, address, errors, size=PHONE, pace="instant", **options):
    """A page that has the server's cookie, so that `page.goto("/chart")` opens that screen."""
    origin = address.url().partition("/?")[0]
    usual = {"reduced_motion": "reduce", "has_touch": size is PHONE, "is_mobile": size is PHONE}
    context = browser.new_context(base_url=origin, viewport=size, **usual | options)
    context.add_init_script(f"try {{ localStorage.pace ??= {pace!r} }} catch {{}}")
    context.set_default_timeout(PATIENCE_MS)
    context.add_cookies(
        [{"name": f"twentyone-{address.port}", "value": address.key, "url": origin}]
    )
    context.on("weberror", lambda event: errors.append(event.error.stack))
    context.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    return context.new_page()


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
    return faults + [f"the page is {width} wide"] * (width > page.viewport_size["width"])
