"""Which wikis may be asked, and where their API is."""

import re
from collections.abc import Iterable
from urllib.parse import quote, urlencode

from msgspec import Struct

from wikicaveat.errors import BadInput

# A host goes into file names and queued jobs, so its length is bounded.
_WIKIPEDIA = re.compile(
    r"(?P<code>[a-z]{2,3}(?:-[a-z]{1,12}){0,2}|simple|test2?)(?:\.m)?\.wikipedia\.org"
)
_API_ADDRESS = re.compile(r"https?://(?P<host>[\w.-]+(?::\d{1,5})?)(?:/[^\s?#]*)?/api\.php")


class Site(Struct, frozen=True):
    host: str
    api_url: str

    def page_url(self, title: str, **query: str | int) -> str:
        script = self.api_url.removesuffix("api.php") + "index.php"
        return f"{script}?{urlencode({'title': title, **query}, quote_via=quote)}"


# Holds the global spam blacklist. It is read for that alone, and is no wiki to ask about.
META = Site("meta.wikimedia.org", "https://meta.wikimedia.org/w/api.php")


def is_wikipedia(host: str) -> bool:
    return host.endswith(".wikipedia.org")


class Sites:
    """Every Wikipedia, and the wikis that the operator configured."""

    def __init__(self, configured: Iterable[str] = ()) -> None:
        self.configured = {site.host: site for site in map(_parse_entry, configured)}

    def find(self, host: str) -> Site:
        name = host.strip().lower()
        if site := self.configured.get(name):
            return site
        if match := _WIKIPEDIA.fullmatch(name):
            name = f"{match['code']}.wikipedia.org"
            return self.configured.get(name) or Site(name, f"https://{name}/w/api.php")
        raise BadInput(
            "unknown-wiki",
            f"{host[:100]!r} is not a Wikipedia's host, such as en.wikipedia.org, "
            "or a wiki configured with --wikis.",
        )


def _parse_entry(entry: str) -> Site:
    host, _, address = entry.rpartition("=")
    parts = _API_ADDRESS.fullmatch(address)
    if not parts:
        raise BadInput(
            "bad-setting",
            f"--wikis takes addresses such as https://wiki.example/w/api.php, not {entry!r}.",
        )
    return Site((host or parts["host"]).lower(), address)
