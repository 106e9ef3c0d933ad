"""A server's site: its addresses, and the keys in its links."""

import hmac
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Self

from pydantic import model_validator

from ...config.writing import to_toml
from ...errors import FortyFivesError, RecordError
from ...records.autosave import matches_folder
from ...storage.files import replace_file
from ...storage.store import InUseError, Lock
from ...table.seating import Person
from ..catalog import RulesetCatalog
from ..site import Site
from ..stored import FORMAT, ServerFile, read_server_file
from .addresses import Addresses

_SHORTEST = 16


class _WrittenKeys(ServerFile):
    host: str
    guest: str

    @model_validator(mode="after")
    def _check(self) -> Self:
        if min(len(self.host), len(self.guest)) < _SHORTEST or self.host == self.guest:
            raise RecordError("its keys are damaged")
        return self


class Keys:
    """The secrets in the host's link and the guests', and the cookies that they are traded for.

    They are saved, so that links and seats outlast the server.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        if path.exists():
            try:
                written = read_server_file(path, _WrittenKeys)
            except RecordError as error:
                raise RecordError(f"{error}\nIf you delete it, new links will be made.") from None
            self.host, self.guest = written.host, written.guest
        else:
            self.host = _new_key()
            self.renew_guest()

    def renew_guest(self) -> None:
        """Shuts every guest out, until they open the new link."""
        guest = _new_key()
        replace_file(self._path, to_toml({"format": FORMAT, "host": self.host, "guest": guest}))
        self.guest = guest

    def is_key(self, key: str) -> bool:
        return any(_same(key, ours) for ours in (self.host, self.guest))

    def cookie_for(self, key: str, old_cookie: str) -> str | None:
        """The cookie for a link's key, if it is ours. A browser keeps its seats and any rights."""
        if not self.is_key(key):
            return None
        if (known := self.visitor(old_cookie)) and known.is_host:
            return old_cookie
        token, _, proofs = old_cookie.partition(".")
        if not _same(proofs.partition(".")[0], self._issued(token)):
            token = _new_key()
        return self._cookie(token, key)

    def visitor(self, cookie: str) -> Person | None:
        """Whose cookie it is. Their id lasts, and cannot be turned back into the cookie."""
        token = cookie.partition(".")[0]
        for key in (self.guest, self.host):
            if _same(cookie, self._cookie(token, key)):
                return Person(sha256(token.encode()).hexdigest()[:32], key == self.host)
        return None

    def _cookie(self, token: str, key: str) -> str:
        return f"{token}.{self._issued(token)}.{_signed(key, token)}"

    def _issued(self, token: str) -> str:
        return _signed(self.host, f"issued {token}")


def _new_key() -> str:
    return secrets.token_hex(16)


def _signed(key: str, text: str) -> str:
    return hmac.digest(key.encode(), text.encode(), "sha256").hex()[:32]


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(), other.encode())


def port_in_use(port: int) -> FortyFivesError:
    return FortyFivesError(
        f"port {port} is in use, perhaps by another fortyfives serve; choose another with --port"
    )


class ServerSite(Site):
    """The site under `serve`. It keeps its files in a folder for its port, which it locks."""

    is_one_phone = False

    def __init__(self, addresses: Addresses, catalog: RulesetCatalog) -> None:
        super().__init__(catalog, matches_folder().with_name("serve") / str(addresses.port))
        self.addresses = addresses
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # Other users cannot look in.
        # Windows and macOS let two servers have one port, if only one of them has --lan.
        try:
            with suppress(OSError):  # A disk that is full is no reason not to play.
                self.closing.callback(Lock(self.folder, wait=0).release)
        except InUseError:
            raise port_in_use(addresses.port) from None
        self.keys = Keys(self.folder / "keys.toml")

    @property
    def cookie(self) -> str:
        """The cookie's name. It has the port in it, since browsers share cookies between ports."""
        return f"fortyfives-{self.addresses.port}"

    @property
    def first_page(self) -> str:
        return f"{self.addresses.for_guests()[0]}/"

    @property
    def guest_key(self) -> str:
        return self.keys.guest

    def pass_to(self, what: str) -> str:
        return _signed(self.keys.host, f"pass to {what}")

    def is_pass_to(self, what: str, given: str) -> bool:
        return _same(given, self.pass_to(what))

    def host_link(self) -> str:
        return f"{self.addresses.for_host()}/?key={self.keys.host}"

    def guest_links(self, path: str = "/") -> list[str]:
        return [f"{each}{path}?key={self.keys.guest}" for each in self.addresses.for_guests()]
