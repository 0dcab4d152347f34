"""A Pi's kernel, faked just below the real gpiozero, lgpio and smbus2."""

import errno
import importlib.util
import os

import pytest
import smbus2.smbus2 as smbus

from hardware import real
from hardware.expander_model import ModelBus
from hardware.wiring import BUTTONS, OUTPUTS

PI_4 = {"revision": 0xC03114, "chips": {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}}
PI_5_OLD_KERNEL = {"revision": 0xC04170, "chips": {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}}
PI_5 = {"revision": 0xC04170, "chips": {0: "pinctrl-rp1", 4: "gpio-brcmstb@107d508500"}}
IS_OUT = 2


def real_lgpio():
    if importlib.util.find_spec("lgpio") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("lgpio has no wheel here")
    return real.import_lgpio()


class Kernel:
    """Like a Pi's, it keeps an output's level after the program has gone."""

    def __init__(self, monkeypatch, devices, wiring, board=PI_4):
        self.wiring = wiring
        self.bus = ModelBus(wiring.expanders)
        self.labels = dict(board["chips"])
        self.modes, self.high, self.grounded, self.busy = {}, set(), set(), set()
        self.claimed_on, self.open_chips = set(), []
        devices.mkdir(exist_ok=True)
        for name in ["i2c-1", *(f"gpiochip{number}" for number in self.labels)]:
            (devices / name).touch()
        monkeypatch.setattr(real, "DEVICES", devices)
        monkeypatch.setattr(smbus, "ioctl", self._ioctl)
        if wiring.header_pins:
            self.lgpio = real_lgpio()
            monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: board["revision"])
            monkeypatch.setattr("gpiozero.pins.local.LocalPiFactory.pins", {})
            for name in dir(self):
                if name.startswith("_gpio"):  # fails if lgpio's C module has no such function
                    monkeypatch.setattr(self.lgpio._lgpio, name, getattr(self, name))

    def press(self, port, colour, down=True):
        pin = self.wiring.handsets[port - 1].pins[BUTTONS[colour]]
        if pin.chip is None:
            (self.grounded.add if down else self.grounded.discard)(pin.number)
        else:
            chip = self.bus.chips[pin.chip]
            chip.grounded = chip.grounded & ~pin.mask | pin.mask * down

    def release(self, port, colour):
        self.press(port, colour, down=False)

    def is_on(self, port, line):
        assert line in OUTPUTS
        pin = self.wiring.handsets[port - 1].pins[line]
        if pin.chip is None:
            return pin.number in self.high
        return bool(self.bus.chips[pin.chip].driven_high & pin.mask)

    def _ioctl(self, _file, request, argument):
        if request == smbus.I2C_SLAVE:  # as with the mcp23017 overlay loaded
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        if request == smbus.I2C_SLAVE_FORCE:
            self._address = argument
        elif request == smbus.I2C_SMBUS:
            where, data = (self._address, argument.command), argument.data.contents
            match argument.read_write, argument.size:
                case smbus.I2C_SMBUS_READ, smbus.I2C_SMBUS_WORD_DATA:
                    data.word = self.bus.read_word_data(*where)
                case smbus.I2C_SMBUS_WRITE, smbus.I2C_SMBUS_WORD_DATA:
                    self.bus.write_word_data(*where, data.word)
                case smbus.I2C_SMBUS_WRITE, smbus.I2C_SMBUS_BYTE_DATA:
                    self.bus.write_byte_data(*where, data.byte)
                case other:
                    pytest.fail(f"unexpected transaction {other}")
        else:
            assert request == smbus.I2C_FUNCS

    def _gpiochip_open(self, number):
        if self.labels.get(number) is None:
            return self.lgpio.CANNOT_OPEN_CHIP
        self.open_chips.append(number)
        return number

    def _gpiochip_close(self, handle):
        self.open_chips.remove(handle)
        return 0

    def _gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def _gpio_claim_input(self, handle, flags, gpio):
        if gpio in self.busy:
            return self.lgpio.GPIO_BUSY
        self.claimed_on.add(handle)
        self.modes[gpio] = flags
        self.high.discard(gpio)
        return 0

    def _gpio_claim_output(self, handle, flags, gpio, level):
        self.modes[gpio] = flags | IS_OUT
        return self._gpio_write(handle, gpio, level)

    def _gpio_free(self, _handle, gpio):
        del self.modes[gpio]
        return 0

    def _gpio_get_mode(self, _handle, gpio):
        return self.modes[gpio]

    def _gpio_read(self, _handle, gpio):
        return int(bool(self.modes[gpio] & self.lgpio.SET_PULL_UP) and gpio not in self.grounded)

    def _gpio_write(self, _handle, gpio, level):
        if gpio in self.busy:
            return self.lgpio.GPIO_BUSY
        (self.high.add if level else self.high.discard)(gpio)
        return 0
