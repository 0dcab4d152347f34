from console.network import bluetooth


def devices(host):
    found = host.ask(lambda bus: bus.every("org.bluez", "/", "org.bluez.Device1"))
    return {device["Alias"]: device for device in found.values()}


def test_a_pad_is_bonded_and_trusted_and_can_be_forgotten(pi):
    host = pi(pads=[{"name": "Keys", "icon": "input-keyboard"}, {"name": "DualSense"}])
    host.go("network", "pads", "pair").until_offered("0")
    assert [item.label for item in host.scene.items] == ["DualSense (55:61)"]
    host.go("DualSense").reads("network.paired")
    pad = devices(host)["DualSense"]
    assert pad["Bonded"] and pad["Trusted"]
    host.go("ok", "DualSense", "yes").until_offered("pair")
    assert list(devices(host)) == ["Keys"]


def test_a_pad_that_bluez_drops_while_the_host_thinks_is_found_again(pi):
    host = pi(pads=[{"name": "Slow"}]).go("network", "pads", "pair").until_offered("0")
    host.ask(lambda bus: bluetooth.forget(bus, *bluetooth.search(bus)))
    host.go("Slow").reads("network.paired")
    assert devices(host)["Slow"]["Bonded"]


def test_a_pad_that_has_had_another_host_is_paired_anew(pi):
    host = pi(pads=[{"name": "Lent", "was_paired": True}])
    host.go("network", "pads", "pair", "Lent").reads("network.paired")
    assert devices(host)["Lent"]["Bonded"]


def test_a_pad_that_refuses_is_not_kept(pi):
    host = pi(pads=[{"name": "Shy", "fails": True}]).go("network", "pads", "pair", "Shy")
    host.reads("network.why.not_paired")
    assert not devices(host)


def test_a_search_can_be_cancelled(pi):
    host = pi(pads=[]).go("network", "pads", "pair").reads("network.pairing_mode")
    host.go("stop_fetching").until_offered("pair")


def test_a_box_without_bluetooth_says_so(pi):
    pi().go("network", "pads").reads("network.why.no_bluetooth")
