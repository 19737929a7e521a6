"""Chromium that reaches loopback only, and a visitor who reads the local wiki in it.

with sync_playwright() as playwright, chromium(playwright, wiki) as context:
    wiki.load_gadget(scorer.url)
    page = Visitor(context, wiki).open("Alpha")
"""

import json
import re
import shutil
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, Playwright, Request, Route

from rig.debian import RigError
from rig.shared import CHECKOUT
from rig.wiki import NO_GADGET_COOKIE, LocalWiki

TIMEOUT_MS = 60_000
_DESKTOP: Any = {"width": 1280, "height": 900}
_ARGUMENTS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
)
_STUB_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After",
    "Retry-After": "1",
}
_STATIC_FILE = "/w/resources/assets/change-your-logo.svg"
_STORE_SETTINGS = {
    "gadget": "(settings) => localStorage.setItem('wikicaveat-settings', JSON.stringify(settings))",
    "extension": "(settings) => chrome.storage.local.set({settings})",
}
# MediaWiki's store of modules is kept, since loading them is most of a page's cost.
_FORGET_STORAGE = """() => Object.keys(localStorage)
    .filter((key) => !key.startsWith('MediaWikiModuleStore'))
    .forEach((key) => localStorage.removeItem(key))"""


@contextmanager
def chromium(
    playwright: Playwright,
    wiki: LocalWiki | None = None,
    extension: Path | None = None,
    back_forward_cache: bool = False,
) -> Iterator[BrowserContext]:
    """A fresh profile. As on Wikipedia, pages of `wiki` need permission to reach loopback.

    They get it unless an unpacked `extension` is loaded, which has to do without. Playwright loses
    track of a page restored from the `back_forward_cache`, so that is off by default.
    """
    arguments = list(_ARGUMENTS)
    if wiki:
        arguments.append(f"--ip-address-space-overrides=127.0.0.1:{wiki.port}=public")
    if extension:
        arguments += [f"--disable-extensions-except={extension}", f"--load-extension={extension}"]
    with tempfile.TemporaryDirectory(prefix="chromium-", ignore_cleanup_errors=True) as profile:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=arguments,
            viewport=_DESKTOP,
            ignore_default_args=["--disable-back-forward-cache"] if back_forward_cache else [],
        )
        with closing(context):
            context.set_default_timeout(TIMEOUT_MS)
            if wiki and not extension:
                context.grant_permissions(["local-network-access"], origin=wiki.url)
            yield context


class Visitor:
    """One tab, logged out. `client` is "gadget" or "extension".

    `page` is Playwright's, `errors` collects uncaught exceptions, and `scorer_calls` the path and
    JSON body of each call to the scorer's API, whether from the page or the extension's worker.
    """

    def __init__(
        self, context: BrowserContext, wiki: LocalWiki, extension_url: str | None = None
    ) -> None:
        self.wiki = wiki
        self.extension_url = extension_url
        self.client = "extension" if extension_url else "gadget"
        self.user: str | None = None
        self.errors: list[str] = []
        self.scorer_calls: list[tuple[str, Any]] = []
        context.on("request", self._record)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        context.clear_cookies()
        if extension_url:
            context.add_cookies([{"name": NO_GADGET_COOKIE, "value": "1", "url": wiki.url}])

    def open(self, title: str, **query: str | int) -> Page:
        """Returns once `mw` is there: `open("Alpha", action="edit", useskin="minerva")`."""
        self.page.goto(self.wiki.page_url(title, **query), wait_until="domcontentloaded")
        self.page.wait_for_function("!!window.mw?.loader?.using")
        return self.page

    def log_in(self, name: str | None = None) -> str:
        """Logs in as `name`, or else as a new user with default preferences and no watchlist."""
        self.user = name or f"Visitor {uuid.uuid4().hex[:8]}"
        cookies = self.wiki.account(self.user).http.cookies
        self.page.context.add_cookies(
            [
                {"name": each.name, "value": each.value or "", "url": self.wiki.url}
                for each in cookies
            ]
        )
        return self.user

    def set_preferences(self, preferences: dict[str, str | int]) -> None:
        """MediaWiki's, such as `{"usecodemirror": 1}`. Logs in first if need be."""
        user = self.user or self.log_in()
        for name, value in preferences.items():
            self.wiki.write("options", user=user, optionname=name, optionvalue=value)

    def set_settings(self, **settings: Any) -> None:
        """WikiCaveat's, for pages opened from now on: `set_settings(off=["header"])`."""
        with self._storage_page() as page:
            page.evaluate(_STORE_SETTINGS[self.client], {"version": 1, **settings})

    def watch(self, *titles: str) -> None:
        self.wiki.watch(self.user or self.log_in(), *titles)

    def stub(self, path: str, *, status: int | None = 200, json: Any = None) -> None:
        """Answers the scorer's calls under `path`, such as "/api/v1/sources", until `unstub`.

        With `status=None` they fail, as when the scorer is unreachable.
        """

        def answer(route: Route) -> None:
            if status is None:
                route.abort("connectionrefused")
            else:
                route.fulfill(status=status, json=json or {}, headers=_STUB_HEADERS)

        self.page.context.route(re.compile(f"^http://[^/]+{re.escape(path)}"), answer)

    def unstub(self) -> None:
        self.page.context.unroute_all(behavior="ignoreErrors")

    def hold(self, pattern: str) -> Callable[[], Route]:
        """Holds the page's first such request. Gives a function that waits for it, as a route."""
        held: list[Route] = []
        self.page.route(pattern, lambda route: held.append(route), times=1)

        def arrived() -> Route:
            deadline = time.monotonic() + TIMEOUT_MS / 1000
            while not held:
                if time.monotonic() > deadline:
                    raise RigError(f"The page never asked for {pattern}")
                # Route handlers run only while Playwright is called.
                self.page.wait_for_timeout(20)
            return held[0]

        return arrived

    def axe(self, selector: str) -> list[str]:
        """Accessibility violations within `selector`. The bare wiki has some of its own."""
        return axe_violations(self.page, selector)

    def leave(self) -> None:
        """Closes every tab and forgets what was stored."""
        self.unstub()
        self.page.context.remove_listener("request", self._record)
        # The first tab is the profile's own.
        for page in self.page.context.pages[1:]:
            page.close()
        with self._storage_page() as page:
            if self.extension_url:
                page.evaluate("chrome.storage.local.clear()")
                page.goto(self.wiki.url + _STATIC_FILE)
            page.evaluate(_FORGET_STORAGE)

    @contextmanager
    def _storage_page(self) -> Iterator[Page]:
        """A cheap page with access to the place where this client keeps its settings."""
        own = self.extension_url and f"{self.extension_url}/privacy.html"
        with closing(self.page.context.new_page()) as page:
            page.goto(own or self.wiki.url + _STATIC_FILE)
            yield page

    def _record(self, request: Request) -> None:
        _, api, rest = request.url.partition("/api/v1/")
        if api and request.method != "OPTIONS":
            self.scorer_calls.append((api + rest, json.loads(request.post_data or "null")))


def axe_violations(page: Page, selector: str = "html") -> list[str]:
    page.evaluate((CHECKOUT / "node_modules/axe-core/axe.min.js").read_text())
    results = page.evaluate("(selector) => axe.run(selector, {preload: false})", selector)
    return [
        f"{violation['id']}: {node['html']}: {node['failureSummary']}"
        for violation in results["violations"]
        for node in violation["nodes"]
    ]
