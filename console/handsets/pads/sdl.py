"""The joysticks of pygame's own SDL.

pygame cannot say whether a pad has a motor or a light bar, nor attach a virtual one.
"""

import ctypes
import sys
from ctypes import c_char_p, c_int, c_uint8, c_uint16, c_uint32, c_void_p
from functools import cache
from typing import Any

from console.handsets.pads.identity import Identity, socket_of

_GAME_CONTROLLERS = 0x2000  # SDL_INIT_GAMECONTROLLER, for its table of known pads
_IGNORE, _ENABLE = 0, 1
_BUTTON_EVENTS = (0x603, 0x604)  # SDL_JOYBUTTONDOWN and SDL_JOYBUTTONUP
# A variable of the same name in the environment overrides each of these.
_HINTS = {
    "SDL_AUTO_UPDATE_JOYSTICKS": "0",  # or the window's loop would read every pad too
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_JOYSTICK_HIDAPI_COMBINE_JOY_CONS": "0",  # a pair is two seats
    "SDL_JOYSTICK_HIDAPI_PS4_RUMBLE": "1",  # over Bluetooth; the PS5's pad follows it
    "SDL_GAMECONTROLLER_USE_BUTTON_LABELS": "0",  # "a" is the bottom button, also on Nintendo's
    "SDL_JOYSTICK_THREAD": "1",  # or Windows reads pads only between frames
    "SDL_NO_SIGNAL_HANDLERS": "1",
}

_latest_event = c_void_p()
_moves = 0


class _Guid(ctypes.Structure):
    """SDL_JoystickGUID."""

    _fields_ = (("data", c_uint8 * 16),)


# The result, and then the arguments. Those that only take and give ints need no entry.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "SDL_GetError": (c_char_p,),
    "SDL_free": (None, c_void_p),
    "SDL_GameControllerMappingForDeviceIndex": (c_void_p, c_int),
    "SDL_JoystickOpen": (c_void_p, c_int),
    "SDL_JoystickClose": (None, c_void_p),
    "SDL_JoystickName": (c_char_p, c_void_p),
    "SDL_JoystickPath": (c_char_p, c_void_p),
    "SDL_JoystickGetSerial": (c_char_p, c_void_p),
    "SDL_JoystickGetGUID": (_Guid, c_void_p),
    "SDL_JoystickGetVendor": (c_uint16, c_void_p),
    "SDL_JoystickGetProduct": (c_uint16, c_void_p),
    "SDL_JoystickNumButtons": (c_int, c_void_p),
    "SDL_JoystickGetButton": (c_uint8, c_void_p, c_int),
    "SDL_JoystickHasRumble": (c_int, c_void_p),
    "SDL_JoystickHasLED": (c_int, c_void_p),
    "SDL_JoystickRumble": (c_int, c_void_p, c_uint16, c_uint16, c_uint32),
    "SDL_JoystickSetLED": (c_int, c_void_p, c_uint8, c_uint8, c_uint8),
    "SDL_JoystickSetVirtualButton": (c_int, c_void_p, c_int, c_uint8),
}


class PadError(Exception):
    """SDL cannot reach the pads, or one of them."""


@cache
def library() -> ctypes.CDLL:
    """The very SDL that pygame has loaded. Its file's name differs from wheel to wheel."""
    import pygame.joystick

    # Elsewhere than on Windows, a library also answers for those that it is linked with.
    name = "SDL2.dll" if sys.platform == "win32" else pygame.joystick.__file__
    try:
        sdl = ctypes.CDLL(name)
        for function, (result, *arguments) in _SIGNATURES.items():
            getattr(sdl, function).restype = result
            getattr(sdl, function).argtypes = arguments
    except (OSError, AttributeError) as error:
        raise PadError(f"pygame's SDL must be 2.24 or a later 2.x: {error}") from None
    return sdl


def last_error() -> PadError:
    return PadError(_text(library().SDL_GetError()))


def start() -> None:
    """Each call needs its own `stop`."""
    sdl = library()
    for hint, value in _HINTS.items():
        sdl.SDL_SetHint(hint.encode(), value.encode())
    if sdl.SDL_InitSubSystem(_GAME_CONTROLLERS):
        raise last_error()
    # A drifting stick need not fill the window's queue.
    sdl.SDL_JoystickEventState(_IGNORE)
    sdl.SDL_GameControllerEventState(_IGNORE)
    for kind in _BUTTON_EVENTS:
        sdl.SDL_EventState(kind, _ENABLE)
    # The window's loop could take an event from the queue first, but not from a watch. This one
    # only stores the event's address. One in Python could deadlock with SDL's own locks.
    sdl.SDL_AddEventWatch(sdl.SDL_AtomicSetPtr, ctypes.byref(_latest_event))


def stop() -> None:
    sdl = library()
    sdl.SDL_DelEventWatch(sdl.SDL_AtomicSetPtr, ctypes.byref(_latest_event))
    sdl.SDL_QuitSubSystem(_GAME_CONTROLLERS)


def update() -> int:
    """Reads every pad, finds new ones, and ends each rumble whose time is up.

    It gives the same number for as long as no button has moved.
    """
    global _moves
    library().SDL_JoystickUpdate()
    if _latest_event:
        _latest_event.value = None
        _moves += 1
        library().SDL_FlushEvents(*_BUTTON_EVENTS)
    return _moves


def connected() -> list[int]:
    """An id for each connection, in SDL's order. A pad that comes back has a new one."""
    sdl = library()
    return [sdl.SDL_JoystickGetDeviceInstanceID(n) for n in range(sdl.SDL_NumJoysticks())]


def _text(raw: bytes | None) -> str:
    return (raw or b"").decode(errors="replace")


class Joystick:
    """One open device."""

    def __init__(self, id: int) -> None:
        sdl = library()
        ids = connected()
        if id not in ids:
            raise PadError("it is gone")
        place = ids.index(id)
        self._sdl = sdl
        self._handle = c_void_p(sdl.SDL_JoystickOpen(place))
        if not self._handle:
            raise last_error()
        self.id = id
        self.name = _text(sdl.SDL_JoystickName(self._handle))
        self.path = _text(sdl.SDL_JoystickPath(self._handle))
        self.model = bytes(sdl.SDL_JoystickGetGUID(self._handle).data).hex()
        serial = _text(sdl.SDL_JoystickGetSerial(self._handle))
        self.identity = Identity(self.model, serial, socket_of(self.path))
        self.vendor: int = sdl.SDL_JoystickGetVendor(self._handle)
        self.product: int = sdl.SDL_JoystickGetProduct(self._handle)
        self.buttons: int = sdl.SDL_JoystickNumButtons(self._handle)
        self.has_rumble = bool(sdl.SDL_JoystickHasRumble(self._handle))
        self.has_light_bar = bool(sdl.SDL_JoystickHasLED(self._handle))
        self.is_virtual = bool(sdl.SDL_JoystickIsVirtual(place))
        self.type: int = sdl.SDL_GameControllerTypeForIndex(place)
        mapping = sdl.SDL_GameControllerMappingForDeviceIndex(place)
        self.mapping = _text(ctypes.string_at(mapping)) if mapping else ""
        sdl.SDL_free(mapping)

    def is_down(self, button: int) -> bool:
        return bool(self._sdl.SDL_JoystickGetButton(self._handle, button))

    def rumble(self, strength: int, seconds: float) -> None:
        """The small motor alone."""
        milliseconds = max(1, round(1000 * seconds))  # to SDL, 0 is for ever
        self._sdl.SDL_JoystickRumble(self._handle, 0, strength, milliseconds)

    def light(self, colour: tuple[int, int, int]) -> None:
        self._sdl.SDL_JoystickSetLED(self._handle, *colour)

    def push(self, button: int, down: bool) -> None:
        if not self.is_virtual:
            raise ValueError("real buttons take real fingers")
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, button, down)

    def close(self) -> None:
        self._sdl.SDL_JoystickClose(self._handle)
        self._handle.value = None
