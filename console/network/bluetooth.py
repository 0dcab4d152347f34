"""Finding, pairing and forgetting gamepads."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from console.network import Cancelled, Trouble, readable
from console.network.bus import Answer, Bus, Properties, Refused, Thing

_SERVICE = "org.bluez"
_AGENTS = Thing(_SERVICE, "/org/bluez", "org.bluez.AgentManager1")
_DEVICE = "org.bluez.Device1"
_AGENT = "/nattbord/agent"
_A_PAD = "input-gaming"  # BlueZ's icon for a gamepad or a joystick, of either kind of Bluetooth
_CONSENTS = ("RequestConfirmation", "RequestAuthorization", "AuthorizeService")
_TO_FIND = 60.0
_TO_PAIR = 60.0
_TO_CONNECT = 20.0


class Pad(NamedTuple):
    """A gamepad that BlueZ knows of."""

    path: str
    name: str
    mark: str  # the end of its address, which tells two of one model apart
    connected: bool


def paired(bus: Bus) -> list[Pad]:
    _adapter(bus)
    return [_pad(path, device) for path, device in _pads(bus).items() if device["Paired"]]


def search(bus: Bus) -> list[Pad]:
    """Returns as soon as a pad in its pairing mode is heard, even one that was paired before."""
    _listen(bus, lambda: _heard(bus))
    return _heard(bus)


def _heard(bus: Bus) -> list[Pad]:
    pads = _pads(bus).items()
    return [_pad(path, pad) for path, pad in pads if "RSSI" in pad and not pad["Connected"]]


def _listen(bus: Bus, is_found: Callable[[], object]) -> None:
    adapter = _powered(bus)
    bus.call(adapter, "SetDiscoveryFilter", "a{sv}", {"Transport": ("s", "auto")})
    bus.call(adapter, "StartDiscovery")  # it ends when the errand leaves the bus
    if not bus.wait_for(is_found, _TO_FIND):
        raise Trouble("no_pad")


def pair(bus: Bus, pad: Pad) -> None:
    """With no agent, or an adapter that is not pairable, BlueZ would not keep the pad's key."""
    adapter = _powered(bus)
    device = Thing(_SERVICE, pad.path, _DEVICE)
    if bus.read(device).get("Paired"):  # it has had another host since, so the key is useless
        forget(bus, pad)
    if not bus.read(device):  # BlueZ drops what is not paired 30 s after it was last heard
        _listen(bus, lambda: bus.read(device))
        bus.call(adapter, "StopDiscovery")
    bus.answer = partial(_as_agent, pad)
    bus.call(_AGENTS, "RegisterAgent", "os", _AGENT, "NoInputNoOutput")
    bus.call(_AGENTS, "RequestDefaultAgent", "o", _AGENT)
    bus.switch_on(adapter, "Pairable")
    try:
        bus.call_slowly(device, "Pair", _TO_PAIR)
        if not bus.read(device).get("Bonded", True):  # an older BlueZ does not say
            raise Trouble("not_paired")
        bus.switch_on(device, "Trusted")  # so that it may connect by itself
    except Trouble as trouble:
        with suppress(Refused):
            forget(bus, pad)
        raise trouble if isinstance(trouble, Cancelled) else Trouble("not_paired") from None
    with suppress(Trouble):  # it is bonded, and connects at its next press
        bus.call_slowly(device, "Connect", _TO_CONNECT)


def forget(bus: Bus, pad: Pad) -> None:
    bus.call(_adapter(bus), "RemoveDevice", "o", pad.path)


def _as_agent(pad: Pad, method: str, arguments: tuple[Any, ...]) -> Answer | None:
    """Says yes for the pad that the host has picked, and for nothing else in the air."""
    if arguments[:1] != (pad.path,):
        return None
    if method == "RequestPinCode":
        return "s", ("0000",)
    return ("", ()) if method in _CONSENTS else None


def _adapter(bus: Bus) -> Thing:
    try:
        paths = list(bus.every(_SERVICE, "/", "org.bluez.Adapter1"))
    except Refused as refused:
        if refused.cause != "no_service":
            raise
        paths = []
    if not paths:
        raise Trouble("no_bluetooth")
    return Thing(_SERVICE, paths[0], "org.bluez.Adapter1")


def _powered(bus: Bus) -> Thing:
    adapter = _adapter(bus)
    try:
        bus.switch_on(adapter, "Powered")
    except Refused:
        raise Trouble("no_bluetooth") from None
    return adapter


def _pads(bus: Bus) -> dict[str, Properties]:
    within = f"{_adapter(bus).path}/"
    devices = bus.every(_SERVICE, "/", _DEVICE).items()
    return {
        path: device
        for path, device in devices
        if path.startswith(within) and device.get("Icon") == _A_PAD
    }


def _pad(path: str, device: Properties) -> Pad:
    return Pad(path, readable(device["Alias"]), device["Address"][-5:], device["Connected"])
