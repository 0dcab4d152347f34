"""Buttons are read only when SDL says that one has moved. No press may be missed for that."""

from contextlib import closing
from threading import Event
from time import monotonic, sleep

import pygame
import pytest

from console.handsets.pads import sdl
from console.handsets.pads.hub import Pads
from console.handsets.pads.virtual import VirtualPads
from tests.pads.models import OPEN
from tests.pads.test_rumble import PATIENCE


def one_pad(wake=None):
    virtual = OPEN.enter_context(closing(VirtualPads()))
    device = virtual.plug()
    pads = OPEN.enter_context(closing(Pads(only=virtual)))
    pads.open(wake)
    pads.step(monotonic() if wake else 0)
    pads.take()
    return pads, device


def test_a_press_is_heard_though_the_window_has_emptied_the_queue():
    pygame.display.init()
    pads, device = one_pad()
    device.push(0, True)
    sdl.library().SDL_JoystickUpdate()
    assert pygame.JOYBUTTONDOWN in [event.type for event in pygame.event.get()]
    for now in (1, 1.01, 1.1):
        pads.step(now)
    assert [(edge.colour, edge.down) for edge in pads.take()] == [("blue", True)]


@pytest.mark.parametrize("rests_on", [True, False])
def test_a_press_is_heard_in_a_rest_and_after_it(rests_on):
    woken = Event()
    pads, device = one_pad(woken.set)
    pads.rest(True)
    sleep(0.05)  # the thread goes to sleep
    woken.clear()
    pads.rest(rests_on)
    device.push(0, True)
    ends = monotonic() + PATIENCE
    while not woken.wait(min(0.1, pads.glance())) and monotonic() < ends:
        pass
    assert [(edge.colour, edge.down) for edge in pads.take()] == [("blue", True)]
