"""All that the server gives out without a token. None of it says anything about a game."""

import gzip
from base64 import b64encode
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

import assets
from assets.font_files import packaged_font

SOCKET = "/socket"
_CIPHER = ("tweetnacl-1.0.3", "nacl-fast.min.js")  # fetched by the build; see pyproject.toml
_SCRIPTS = ("line.js", "awake.js", "parts.js", "seat.js", "phone.js")
_ART = ("skyline", "churchyard", "corner")
# Older Safaris do not count a page's own socket as 'self'.
_POLICY = (
    "default-src 'self'; connect-src 'self' {sockets}; media-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class File(NamedTuple):
    """A response that is ready to send."""

    kind: str
    body: bytes
    zipped: bytes


@cache
def files(name: str = "") -> dict[str, File]:
    """By path. A request can only look one up here, so it never names a file on the disk.

    `name` is the box's other address, which the page offers and tries.
    """
    page = assets.path("phone")
    title_font = packaged_font("cinzel", "Cinzel*")
    plain_font = packaged_font("atkinson_hyperlegible", "*-Regular.ttf")
    pictures = [assets.emblem("candle"), *(assets.path("art", f"{name}.svg") for name in _ART)]
    scripts = [page.joinpath(*_CIPHER), *(page / script for script in _SCRIPTS)]
    bodies = {
        "/": ("text/html; charset=utf-8", _page(name).encode()),
        "/phone.css": ("text/css; charset=utf-8", (page / "phone.css").read_bytes()),
        "/phone.js": ("text/javascript; charset=utf-8", b"\n".join(map(Path.read_bytes, scripts))),
        "/title.ttf": ("font/ttf", title_font.read_bytes()),
        "/plain.ttf": ("font/ttf", plain_font.read_bytes()),
        **{f"/{path.name}": ("image/svg+xml", path.read_bytes()) for path in pictures},
    }
    return {path: File(kind, body, gzip.compress(body)) for path, (kind, body) in bodies.items()}


def _page(name: str) -> str:
    """With every emblem in it, since a phone that fetched its own role's would name it."""
    pictures = {one for folder in assets.folders("") for one in assets.emblems_in(folder).values()}
    symbols = "".join(assets.symbol(picture, "emblem-") for picture in sorted(pictures))
    page = assets.path("phone", "index.html").read_text(encoding="utf-8")
    for kind in "webm", "mp4":
        film = b64encode(assets.path("phone", f"awake.{kind}").read_bytes()).decode()
        page = page.replace(f"awake.{kind}", f"data:video/{kind};base64,{film}")
    return page.replace("<!-- emblems -->", symbols).replace("{name}", name)


def answer_request(name: str, socket: ServerConnection, request: Request) -> Response | None:
    """None lets a socket open, which only this server's own page may ask for.

    A page from the box's former address asks by its `name`, so there any origin will do.
    """
    hosts = request.headers.get_all("Host")
    path = request.path.partition("?")[0]
    if len(hosts) != 1:
        return socket.respond(HTTPStatus.BAD_REQUEST, "One Host is needed.\n")
    by_name = name and f"{name}:{socket.local_address[1]}"
    if path == SOCKET:
        if request.headers.get_all("Origin") == [f"http://{hosts[0]}"] or (
            name and hosts == [by_name]
        ):
            return None
        return socket.respond(HTTPStatus.FORBIDDEN, "Only the box's own page may connect.\n")
    if (file := files(name).get(path)) is None:
        return socket.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
    sockets = " ".join(f"ws://{host}" for host in (hosts[0], by_name) if host)
    headers = Headers(
        {
            "Content-Type": file.kind,
            "Content-Security-Policy": _POLICY.format(sockets=sockets),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache" if file.kind.startswith("text/") else "max-age=86400",
            "Vary": "Accept-Encoding",
            "Connection": "close",
        }
    )
    body = file.body
    if any("gzip" in value for value in request.headers.get_all("Accept-Encoding")):
        headers["Content-Encoding"] = "gzip"
        body = file.zipped
    headers["Content-Length"] = str(len(body))
    return Response(HTTPStatus.OK, "OK", headers, body)
