"""Serves python-dbusmock's NetworkManager, BlueZ and systemd on a test's private bus.

Those models say yes to everything, so this adds what is in the air: routers that want their key,
and pads that want an agent. Debian's Python runs it, since dbus-python has no wheel.
"""

import json
import sys
from pathlib import Path

import dbus
import dbus.mainloop.glib
import dbus.service
from dbusmock import OBJECT_MANAGER_IFACE
from dbusmock.mockobject import DBusMockObject, load_module, objects
from dbusmock.templates import bluez5
from dbusmock.templates import networkmanager as nm
from gi.repository import GLib

SECURITY = "802-11-wireless-security"
LOCKS = {"open": 0, "wpa-psk": 0x100, "802.1x": 0x200, "sae": 0x400}
ACTIVATING, ACTIVATED = 1, 2
DISCONNECTED, FAILED = 30, 120
NO_SECRETS, SSID_NOT_FOUND = 7, 53


def serve(bus, template):
    module = load_module(template)
    interface = getattr(module, "MAIN_IFACE", OBJECT_MANAGER_IFACE)
    name = dbus.service.BusName(module.BUS_NAME, bus)
    manages = getattr(module, "IS_OBJECT_MANAGER", False)
    mock = DBusMockObject(name, module.MAIN_OBJ, interface, {}, "/dev/null", manages)
    mock.AddTemplate(template, {})
    objects[module.MAIN_OBJ] = mock
    return mock


def refusal(name):
    return dbus.exceptions.DBusException("refused", name=name)


class Wifi:
    """One radio, among routers. A router's `fails` is NetworkManager's reason, or "never"."""

    def __init__(self, mock, air):
        self._mock = mock
        self._air = air
        self._routers = {router["name"]: router for router in air["routers"]}
        self._activations = 0
        self._path = mock.AddWiFiDevice("wlan0", "wlan0", DISCONNECTED)
        self._device = objects[self._path]
        self._device.AddProperty(nm.WIRELESS_DEVICE_IFACE, "LastScan", dbus.Int64(0))
        self._device.AddMethod(nm.WIRELESS_DEVICE_IFACE, "RequestScan", "a{sv}", "", self._scan())
        manager = objects[nm.MANAGER_OBJ]
        manager.AddMethod(nm.MANAGER_IFACE, "ActivateConnection", "ooo", "o", self._activate())
        settings = objects[nm.SETTINGS_OBJ]
        settings.AddMethod(nm.SETTINGS_IFACE, "AddConnectionUnsaved", "a{sa{sv}}", "o", self._add())
        for number, router in enumerate(air["routers"]):
            ssid = "" if router.get("hidden") else router["name"]
            about = (2, 2412, 54000, router.get("strength", 70), LOCKS[router["lock"]])
            mock.AddAccessPoint(self._path, f"ap{number}", ssid, "02:00:00:00:00:01", *about)
        for name, key in air["saved"].items():
            profile = {
                "connection": {"id": name, "type": "802-11-wireless"},
                "802-11-wireless": {"ssid": dbus.ByteArray(name.encode())},
                SECURITY: {"key-mgmt": "wpa-psk", "psk": key},
            }
            self._activate()(manager, settings.AddConnectionUnsaved(profile))

    def _scan(self):
        def scan(device, _):
            device.props[nm.WIRELESS_DEVICE_IFACE]["LastScan"] += 1

        return scan

    def _add(self):
        def add(settings, profile):
            if self._air["forbidden"]:
                raise refusal("org.freedesktop.NetworkManager.Settings.PermissionDenied")
            path = self._mock.SettingsAddConnection(profile)
            objects[path].ConnectionGetSecrets = lambda _, part: {part: profile[part]}
            return path

        return add

    def _activate(self):
        def activate(_, path, *__):
            self._activations += 1
            reason = self._why_not(objects[path].settings)
            state = ACTIVATING if reason else ACTIVATED
            name = str(self._activations)
            active = self._mock.AddActiveConnection([self._path], path, "/", name, state)
            if reason and reason != "never":
                GLib.timeout_add(20, self._fail, active, reason)
            return active

        return activate

    def _why_not(self, profile):
        wireless = profile["802-11-wireless"]
        if wireless.get("mode") == "ap":
            return self._air["hotspot_fails"]
        router = self._routers.get(bytes(wireless["ssid"]).decode())
        if router is None or (router.get("hidden") and not wireless.get("hidden")):
            return SSID_NOT_FOUND
        security = profile.get(SECURITY, {"key-mgmt": "open"})
        if (security["key-mgmt"], security.get("psk")) != (router["lock"], router.get("key")):
            return NO_SECRETS
        return router.get("fails")

    def _fail(self, active, reason):
        self._device.EmitSignal(nm.DEVICE_IFACE, "StateChanged", "uuu", [FAILED, 50, reason])
        self._mock.RemoveActiveConnection(self._path, active)


def add_bluetooth(bus, mock, devices):
    """As in BlueZ, a pad is bonded only if the adapter is pairable and an agent consents."""
    adapter = objects[mock.AddAdapter("hci0", "raspberrypi")]
    adapter.props[bluez5.ADAPTER_IFACE]["Pairable"] = dbus.Boolean(False)
    agents = []

    def note_agent(_, message):
        if message.get_member() == "RegisterAgent":
            agents.append((message.get_sender(), message.get_args_list()[0]))
        return dbus.lowlevel.HANDLER_RESULT_NOT_YET_HANDLED

    def consents(path):
        try:
            agent = bus.get_object(*agents[-1], introspect=False)
            agent.RequestConfirmation(dbus.ObjectPath(path), dbus.UInt32(123456))
        except (IndexError, dbus.exceptions.DBusException):
            return False
        return True

    def pair(device):
        about = device.props[bluez5.DEVICE_IFACE]
        if device.fails or consents(f"{adapter.path}/dev_stranger"):
            raise refusal("org.bluez.Error.AuthenticationFailed")
        pairable = adapter.props[bluez5.ADAPTER_IFACE]["Pairable"]
        about["Paired"] = dbus.Boolean(True)
        about["Bonded"] = dbus.Boolean(pairable and consents(device.path))

    def discover(_):
        for number, each in enumerate(devices):
            address = f"11:22:33:44:55:6{number}"
            if f"{adapter.path}/dev_{address.replace(':', '_')}" not in objects:
                hear(address, each)

    def hear(address, each):
        device = objects[mock.AddDevice("hci0", address, each["name"])]
        about = device.props[bluez5.DEVICE_IFACE]
        about["Icon"] = each.get("icon", "input-gaming")
        about["Paired"] = dbus.Boolean(each.pop("was_paired", False))
        device.fails = each.get("fails") or about["Paired"]
        device.AddMethod(bluez5.DEVICE_IFACE, "Pair", "", "", pair)

    bus.add_message_filter(note_agent)
    adapter.AddMethod(bluez5.ADAPTER_IFACE, "StartDiscovery", "", "", discover)
    adapter.AddMethod(bluez5.ADAPTER_IFACE, "StopDiscovery", "", "", "")


def add_countries(mock, cmdline):
    """Starting the installer's unit does what raspi-config would."""
    start = mock.methods["org.freedesktop.systemd1.Manager"]["StartUnit"][3]

    def start_unit(manager, name, mode):
        code = name.removeprefix("nattbord-country@").removesuffix(".service")
        cmdline.write_text(f"rootwait cfg80211.ieee80211_regdom={code}\n")
        manager.AddMockUnit(name.replace("@", "_"))
        return start(manager, name.replace("@", "_"), mode)

    mock.AddMethod("org.freedesktop.systemd1.Manager", "StartUnit", "ss", "o", start_unit)


def main(address, cmdline, air):
    dbus.mainloop.glib.DBusGMainLoop(set_as_default=True)
    bus = dbus.bus.BusConnection(address)
    air = json.loads(air)
    Wifi(serve(bus, "networkmanager"), air)
    add_countries(serve(bus, "systemd"), Path(cmdline))
    if air["pads"] is not None:
        add_bluetooth(bus, serve(bus, "bluez5"), air["pads"])
    print("ready", flush=True)
    GLib.MainLoop().run()


if __name__ == "__main__":
    main(*sys.argv[1:])
