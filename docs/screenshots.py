"""Pictures of the browser app, on a phone and on a desk, in light and dark.

python docs/screenshots.py FOLDER table "chart?rules=free-bet" --rules vegas-strip --press Deal

It plays in a record of its own, unless --home names one. Faults in a page's looks are printed.
images/browser.png is `table --looks desk-light --set players=2 --press Deal Split Hit`, with
`--cards "Kd 8s 9c 6h Qs 8d Tc Jc 3h Kh 2c"`.
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.web.browsing import AXE, DESK, PHONE, faults_in_looks, launched, new_page
from tests.web.serving import Served

LOOKS = {
    "phone-light": (PHONE, "light"),
    "phone-dark": (PHONE, "dark"),
    "desk-light": (DESK, "light"),
    "desk-dark": (DESK, "dark"),
}


def settle(page):
    page.wait_for_load_state("networkidle")
    page.locator(".loading, [aria-busy=true]").first.wait_for(state="hidden")
    page.wait_for_timeout(400)


def shoot(browser, screen, look, asked):
    size, scheme = LOOKS[look]
    errors = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["TWENTYONE_HOME"] = asked.home or home
        settings = dict(setting.split("=", 1) for setting in asked.set)
        with Served(asked.rules, asked.cards, **settings) as server:
            scale = asked.scale
            page = new_page(
                browser,
                server.address,
                errors,
                size,
                color_scheme=scheme,
                device_scale_factor=scale,
            )
            page.goto(f"/{screen}")
            settle(page)
            for name in asked.press:
                begins = re.compile(f"^{re.escape(name)}")
                button, link = (page.get_by_role(role, name=begins) for role in ("button", "link"))
                button.or_(link).first.click()
                settle(page)
            path = asked.folder / f"{re.sub(r'[^a-z0-9]+', '-', screen.lower())}-{look}.png"
            page.screenshot(path=path, full_page=not page.locator("dialog").count())
            print(path, *errors, *(faults_in_looks(page) if AXE.exists() else []), sep="\n  ")
            page.context.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("screens", nargs="+")
    parser.add_argument("--looks", nargs="+", choices=LOOKS, default=list(LOOKS))
    parser.add_argument("--rules")
    parser.add_argument("--cards", default="", help="the first cards to be dealt")
    parser.add_argument("--set", nargs="+", default=[], help="the table's options: players=3")
    parser.add_argument("--press", nargs="+", default=[], help="buttons and links, in turn")
    parser.add_argument("--home", help="the folder of a record to show")
    parser.add_argument("--scale", type=float, default=1)
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    with launched() as browser:
        for screen in asked.screens:
            for look in asked.looks:
                shoot(browser, screen, look, asked)


if __name__ == "__main__":
    main()
