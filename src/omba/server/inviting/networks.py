"""This computer's addresses, ranked by how likely a phone in the same home is to reach them. No packet is sent."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import psutil

Address = IPv4Address | IPv6Address

_INNER = re.compile(
    r"^(docker|br-|veth|virbr|vboxnet|vmnet|vmenet|vnic|lx[cd]br|incusbr|mpqemubr|podman|cni|flannel|bridge\d)"
    r"|virtualbox|vmware|hyper-v|host-only",
    re.IGNORECASE,
)
"""Interfaces that lead only to containers and virtual machines."""

_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham|gpd|cscotun)"
    r"|vpn|tailscale|wireguard|wintun|zerotier|hamachi|nordlynx|mullvad|proton|warp|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)
_WIRED = re.compile(r"^(en|eth)", re.IGNORECASE)

_VPN_RANGE = ip_network("100.64.0.0/10")
_VIRTUALBOX_RANGE = ip_network("192.168.56.0/24")
_HOME_RANGES = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The commonest first."""


def addresses(family: socket.AddressFamily = socket.AF_INET) -> list[str]:
    """Those of the interfaces that are up, best first."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return ranked(
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == family and name not in down
    )


def private_addresses() -> list[str]:
    """Without any that the whole internet could reach, which is more than the Wi-Fi switch offers to do."""
    return [address for address in addresses() if not ip_address(address).is_global]


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """From interfaces' names and addresses, those that another device could use: home, VPN, then virtual machine."""
    parsed = ((name, ip_address(text)) for name, text in interfaces)
    usable = [(name, at) for name, at in parsed if not (at.is_loopback or at.is_link_local or at.is_unspecified)]
    return list(dict.fromkeys(str(address) for _, address in sorted(usable, key=lambda entry: _rank(*entry))))


def is_loopback(host: str) -> bool:
    """Whether a name or an address means this computer to itself."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower().removesuffix(".") == "localhost"


def page_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _rank(name: str, address: Address) -> tuple[int, ...]:
    wireless = bool(_WIRELESS.search(name))
    # Windows names VirtualBox's and many VPNs' adapters "Ethernet 2", so there only the range tells.
    inner = not wireless and bool(_INNER.search(name) or address in _VIRTUALBOX_RANGE)
    vpn = not wireless and bool(_VPN.search(name) or address in _VPN_RANGE)
    commonness = next((index for index, home in enumerate(_HOME_RANGES) if address in home), len(_HOME_RANGES))
    return inner, vpn, address.is_global, not wireless, commonness, not _WIRED.search(name)
