"""Where the server can be reached. Nothing is sent anywhere to find out."""

import socket
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

LOOPBACK = "127.0.0.1"
_MADE_UP = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "virtualbox", "vmware")


class Addresses(NamedTuple):
    port: int
    lan: bool = False

    def for_host(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def for_guests(self) -> list[str]:
        """The likeliest first. They are looked up afresh, since a laptop may join a network."""
        found = network_addresses() if self.lan else []
        return [f"http://{address}:{self.port}" for address in found] or [self.for_host()]

    def is_ours(self, host_header: str) -> bool:
        """Refuses a stranger's name that has been pointed at this machine. A number cannot be."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if "@" in host_header or "/" in host_header:
            return False
        try:
            return ip_address(name).is_loopback or self.lan
        except ValueError:
            return name == "localhost" or (self.lan and name in _own_names())


def network_addresses() -> list[str]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        made_up = adapter.nice_name.lower().startswith(_MADE_UP)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((made_up, not at_home, not address.is_private, str(address)))
    return [address for *_, address in sorted(ranked)]


def _own_names() -> set[str]:
    name = socket.gethostname().lower()
    return {name, f"{name.partition('.')[0]}.local"}
