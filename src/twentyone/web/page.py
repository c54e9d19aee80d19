"""The one page, which holds any screen."""

import posixpath
import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).with_name("static")

_IMPORTED = re.compile(r'(?m)^(?:import .*|\}) from "(\.[^"]+)";$')


@cache
def page_for(screen: str) -> str:
    """It names every module that the screen needs, which a browser would find ten imports deep."""
    modules = ["shell/start.js", f"screens/{screen}/screen.js"]
    for module in modules:
        for name in _IMPORTED.findall((STATIC / module).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(module, "..", name))
            modules += [] if imported in modules else [imported]
    links = "".join(f'<link rel="modulepreload" href="/static/{name}" />' for name in modules)
    return (STATIC / "index.html").read_text(encoding="utf-8").replace("</head>", f"{links}</head>")
