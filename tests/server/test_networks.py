import itertools

import pytest

from omba.server.inviting.networks import ranked

COMPUTERS = {
    "Linux": [
        ("wlp3s0", "10.0.0.23"),
        ("enp0s31f6", "172.20.1.4"),
        ("wg0", "192.168.9.2"),
        ("tailscale0", "100.101.102.103"),
        ("virbr0", "192.168.122.1"),
        ("docker0", "172.17.0.1"),
    ],
    "macOS": [("en0", "172.20.10.2"), ("utun4", "10.8.0.6"), ("bridge100", "192.168.64.1")],
    "Windows": [
        ("Wi-Fi", "192.168.1.20"),
        ("Ethernet 3", "10.44.0.7"),
        ("Ethernet 4", "100.96.0.2"),
        ("Ethernet 2", "192.168.56.1"),
        ("vEthernet (WSL)", "172.28.80.1"),
    ],
    "Windows in Russian": [("Беспроводная сеть", "10.0.0.5"), ("VMware Network Adapter VMnet8", "192.168.40.1")],
    "a shared Wi-Fi": [("wlan0", "100.64.3.9"), ("tun0", "10.8.0.6")],
    "a server": [("eth1", "10.0.0.2"), ("eth0", "93.184.216.34"), ("br-5f1c", "172.18.0.1")],
}


@pytest.mark.parametrize("interfaces", COMPUTERS.values(), ids=COMPUTERS)
def test_the_home_network_comes_before_vpns_and_virtual_machines(interfaces):
    for order in itertools.permutations(interfaces):
        assert ranked(order) == [address for _, address in interfaces]


def test_addresses_that_no_other_device_could_use_are_left_out():
    interfaces = [("lo", "127.0.0.1"), ("en0", "169.254.7.7"), ("en1", "0.0.0.0"), ("en0", "fe80::1%en0")]
    assert ranked([*interfaces, ("en0", "fd00::2"), ("en1", "fd00::2")]) == ["fd00::2"]
