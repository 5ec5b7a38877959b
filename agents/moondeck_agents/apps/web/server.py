"""Serving on loopback."""

import errno
import gc
import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp

from moondeck.authoring import whole_number

HOST = "127.0.0.1"


def listen(port: object) -> socket.socket:
    """On any free port, for None."""
    number = whole_number("--port", 0 if port is None else port, 0, 65535)
    try:
        listener = socket.create_server((HOST, number))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise ValueError(
            f"port {number} {why}: choose another with --port, or leave that out for any free one"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a short reply waits 40 ms for the next packet
    return listener


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def _server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
    )
    gc.freeze()  # or a move now and then waits a tenth of a second while the collector walks Numba's objects
    return uvicorn.Server(config)


def serve(app: ASGIApp, listener: socket.socket, open_browser: bool) -> None:
    """Until Ctrl-C."""
    print(f"Serving at {address(listener)} until Ctrl-C", flush=True)
    if open_browser:  # a browser in the terminal would not return
        threading.Thread(target=webbrowser.open, args=(address(listener),), daemon=True).start()
    with suppress(KeyboardInterrupt):  # that is how it is meant to end
        _server(app).run(sockets=[listener])


@contextmanager
def serving(app: ASGIApp) -> Iterator[str]:
    """In the background, at the address that it yields."""
    with listen(None) as listener:
        server = _server(app)
        thread = threading.Thread(target=server.run, args=([listener],))
        url = address(listener)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
            gc.unfreeze()
