"""Where the server can be reached. Nothing is sent anywhere to find out."""

import re
import socket
from dataclasses import dataclass, field
from ipaddress import IPv4Interface, IPv4Network, ip_address
from urllib.parse import urlsplit

import ifaddr
from pydantic import HttpUrl, ValidationError

from ...errors import FortyFivesError
from ...words import quoted

LOOPBACK = "127.0.0.1"
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")
# The adapters of containers, virtual machines and VPNs.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d{3}|cni|docker|feth|ipsec|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet"
    r"|vnic|wg|zt)|hamachi|hyper-v|tailscale|tunnel|virtual|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)


@dataclass
class Addresses:
    port: int
    lan: bool = False
    public: str = ""  # The address of the host's proxy or tunnel, which every link then gives.
    reached: set[str] = field(default_factory=set)  # Those at which another device has come in.

    def for_host(self) -> str:
        return self.public or self.local

    @property
    def local(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def for_guests(self) -> list[str]:
        """The guests' addresses, likeliest first, found afresh since a laptop may change Wi-Fi."""
        found = network_addresses() if self.lan and not self.public else []
        found.sort(key=lambda address: address not in self.reached)
        return [f"http://{address}:{self.port}" for address in found] or [self.for_host()]

    def is_ours(self, host_header: str) -> bool:
        """Whether a request names this server, and not a stranger's name that points at it."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if "@" in host_header or "/" in host_header:
            return False
        if self.public and name == urlsplit(self.public).hostname:
            return True
        try:
            return ip_address(name).is_loopback or self.lan
        except ValueError:
            return name == "localhost" or (self.lan and name in _own_names())

    def is_our_page(self, origin: str | None, host_header: str) -> bool:
        """Whether one of our pages sent it. A proxy may pass on either name as the host."""
        if self.public and origin == self.public:
            return True
        is_public = urlsplit(f"//{host_header}").hostname == urlsplit(self.public).hostname
        return origin == f"http://{host_header}" and not is_public


def public_address(text: str) -> str:
    """The address as a browser gives it in `Origin`."""
    like = "like https://cards.example.org"
    try:
        url = HttpUrl(text)
    except ValidationError:
        raise FortyFivesError(f"--public-url needs an address {like}, not {quoted(text)}") from None
    if url.scheme != "https":
        raise FortyFivesError(
            "--public-url must begin https://, or anyone on the way could read the cards"
        )
    if url.path != "/" or url.query or url.fragment or url.username or url.password:
        raise FortyFivesError(f"--public-url takes only a name and perhaps a port, {like}")
    return f"https://{url.host}" + ("" if url.port == 443 else f":{url.port}")


def network_addresses() -> list[str]:
    """This computer's addresses, beginning with the one that a phone is likeliest to reach."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for each in (it for it in adapter.ips if it.is_IPv4):
            prefix = min(each.network_prefix, 32)  # Windows gives 255 for none.
            address = IPv4Interface((each.ip, prefix))
            if not (address.is_loopback or address.is_link_local or address.ip.is_unspecified):
                # Windows describes the device on the adapter, and names it on the address.
                ranks[str(address.ip)] = _rank(address, [adapter.nice_name, each.nice_name])
    return sorted(ranks, key=lambda address: (ranks[address], address))


def _rank(address: IPv4Interface, names: list[str]) -> tuple[int, ...]:
    is_virtual = any(map(_VIRTUAL.search, names))
    # Whatever an adapter is called: on a Wi-Fi the router has the first address. A computer has
    # it on a network that it made for its virtual machines, and has the only one in a tunnel.
    is_first = int(address) - int(address.network.network_address) <= 1
    is_at_home = address.ip in _HOME_NETWORKS
    return is_virtual + is_first, is_virtual, not is_at_home, not address.is_private


def _own_names() -> set[str]:
    name = socket.gethostname().lower()
    return {name, f"{name.partition('.')[0]}.local"}
