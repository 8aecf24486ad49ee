"""What makes the page an app: its manifest, and the service worker that keeps its files and shells.

A shell is a page as it is made for nobody. Its script draws the player's figures from the device's store.
"""

import json

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from minewise.core.size import PRESETS
from minewise.modes.base import sizes
from minewise.web.pages.assets import address_of, hashes_by_name, name_release, read_service_worker
from minewise.web.pages.rendering import PICTURE_TYPES, boot, render
from minewise.web.server.dependencies import AnyDevice

ANY_SIZE = "/classic/any-size"
"""The shell that the service worker gives for a custom size whose own it lacks."""
_SHARE = "/share"
"""Where the system posts a picture that is shared to the app."""
_SHELLS: list[str] = []
_PAGE_COLOUR = "#e9eef8"

router = APIRouter(include_in_schema=False)


def works_offline(path: str) -> str:
    """Has every device keep this page's shell. Its markup must be the same for everyone."""
    _SHELLS.append(path)
    return path


@router.get(works_offline("/offline"))
def offline_screen(current: AnyDevice) -> HTMLResponse:
    """What the service worker shows in place of a page that needs the server."""
    return render("offline.html", boot=boot(current))


@router.get("/service-worker.js")
def send_service_worker() -> Response:
    terms = {
        "release": name_release(),
        "folder": address_of(""),
        "files": hashes_by_name(),
        "shells": _SHELLS,
        "anySize": ANY_SIZE,
        "share": _SHARE,
        "presets": list(map(str, PRESETS.values())),
        "limits": [sizes.SHORTEST_SIDE, sizes.LONGEST_SIDE, sizes.RESERVED_SQUARES],
    }
    return Response(f"const TERMS={json.dumps(terms)};{read_service_worker()}", media_type="text/javascript")


@router.post(_SHARE)
def miss_shared_picture() -> Response:
    """The service worker takes a shared picture. Without one it is left unread, and Analyse asks for it."""
    return RedirectResponse("/analysis?shared", 303)


@router.get("/manifest.json")
def send_manifest() -> JSONResponse:
    icons = [
        {"src": address_of(f"app/{purpose}-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png"}
        | {"purpose": purpose}
        for purpose, side in (("any", 192), ("any", 512), ("maskable", 512))
    ]
    accepted = [name for kind, extensions in PICTURE_TYPES.items() for name in (kind, *extensions)]
    manifest = {
        "id": "/",
        "name": "Minewise",
        "short_name": "Minewise",
        "description": "Minesweeper, with boards that never need a guess.",
        "start_url": "/",
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": icons,
        "share_target": {
            "action": _SHARE,
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"files": [{"name": "picture", "accept": accepted}]},
        },
    }
    return JSONResponse(manifest, media_type="application/manifest+json")
