"""Firefox, driven over its own WebDriver BiDi port. Playwright's Firefox takes no extensions."""

import base64
import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import websocket

from rig.debian import RigError
from rig.process import ServerProcess, free_port
from rig.wiki import LocalWiki

_TIMEOUT_S = 60
_PREFERENCES = {
    "dom.disable_beforeunload": True,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    # Spares starting a spare process for each next page.
    "dom.ipc.processPrelaunch.enabled": False,
    # Whatever Firefox asks of the outside ends at the local wiki, which is no proxy.
    "network.proxy.type": 1,
    "network.proxy.http": "localhost",
    "network.proxy.ssl": "localhost",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.forceResolve": "127.0.0.1",
}


@contextmanager
def firefox(wiki: LocalWiki) -> Iterator["FirefoxTab"]:
    """A fresh profile, in which `wiki` counts as a public address."""
    port = free_port()
    preferences = _PREFERENCES | {
        "network.proxy.http_port": wiki.port,
        "network.proxy.ssl_port": wiki.port,
        "network.lna.address_space.public.override": f"127.0.0.1:{wiki.port}",
    }
    with tempfile.TemporaryDirectory(prefix="firefox-", ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(
            "".join(f'user_pref("{key}", {json.dumps(to)});\n' for key, to in preferences.items())
        )
        command = [shutil.which("firefox-esr") or "firefox", "--headless", "--profile", profile]
        process = ServerProcess(
            [*command, f"--remote-debugging-port={port}"],
            port=port,
            env=os.environ | {"HOME": profile},
            log=Path(profile, "log"),
        )
        try:
            with closing(FirefoxTab(port)) as tab:
                yield tab
        finally:
            process.stop()


class FirefoxTab:
    def __init__(self, port: int) -> None:
        self._ids = count(1)
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}/session", timeout=_TIMEOUT_S, suppress_origin=True
        )
        self.command("session.new", capabilities={})
        self.new_tab()

    def close(self) -> None:
        self._socket.close()

    def command(self, method: str, **params: Any) -> dict[str, Any]:
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv())).get("id") != number:
            pass
        if reply["type"] == "error":
            raise RigError(f"Firefox refused {method}: {reply['message']}")
        result: dict[str, Any] = reply["result"]
        return result

    def install(self, archive: bytes) -> None:
        """Installs the extension, and goes to the options page that it opens."""
        data = {"type": "base64", "value": base64.b64encode(archive).decode()}
        self.command("webExtension.install", extensionData=data)
        self.context = self._poll(lambda: self._find_tab("/options.html"), "the options page")

    def new_tab(self) -> None:
        self.context = self.command("browsingContext.create", type="tab")["context"]

    def open(self, url: str) -> None:
        self.command("browsingContext.navigate", context=self.context, url=url, wait="interactive")

    def log_in(self, wiki: LocalWiki, user: str) -> None:
        # The open page may still call the wiki, which deletes a login whose cookies are half set.
        self.open("about:blank")
        for cookie in wiki.account(user).http.cookies:
            value = {"type": "string", "value": cookie.value}
            self.command(
                "storage.setCookie",
                cookie={"name": cookie.name, "value": value, "domain": "localhost"},
            )

    def evaluate(self, expression: str) -> Any:
        """The value of a string, number or boolean expression."""
        target = {"context": self.context}
        answer = self.command(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        if answer["type"] == "exception":
            raise RigError(answer["exceptionDetails"]["text"])
        return answer["result"].get("value")

    def wait_for(self, expression: str) -> Any:
        """The first value of `expression` that is not empty."""
        return self._poll(lambda: self.evaluate(expression), expression)

    def _find_tab(self, ending: str) -> str | None:
        tabs = self.command("browsingContext.getTree")["contexts"]
        return next((tab["context"] for tab in tabs if tab["url"].endswith(ending)), None)

    def _poll(self, look: Callable[[], Any], what: str) -> Any:
        deadline = time.monotonic() + _TIMEOUT_S
        while not (value := look()):
            if time.monotonic() > deadline:
                shown = self.evaluate("`${location}\\n${document.body?.innerText.slice(0, 2000)}`")
                raise RigError(f"Firefox never came to {what}\nIt shows {shown}")
            time.sleep(0.1)
        return value
