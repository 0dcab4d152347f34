"""A Windows PC under Wine, with a screen of its own and the project installed from its wheel."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from PIL import ImageGrab

ROOT = Path(__file__).parents[2]
SCREEN = "1400x700x24"
# pip reads markers for the machine that it runs on, so what only Windows needs is named here.
# The others are what the launcher's editable install is built with.
ALSO_NEEDED = ("colorama", "hatchling", "hatch-npm-vendor", "editables")
# Wine would offer to download .NET and Gecko, and would hold a crash in a dialog. Its WMI is
# unfinished and aborts Python's `platform` module, which manages without it.
TURNED_OFF = ("mscoree", "mshtml", "winedbg.exe", "wbemprox")
# In Wine 8, XInput's thread may outlive its library when SDL lets go of the pads, and then crashes.
KEEP_XINPUT = "import ctypes; ctypes.WinDLL('xinput1_4')"


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """`python` is the folder of a Windows Python. All that is made goes into `home`."""

    def __init__(self, python, home):
        self.home = home
        self.python = python / "python.exe"
        self.venv = home / "venv/Scripts"
        self._xvfb = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._display = f":{int(self._xvfb.stdout.readline())}"
        self._env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": self._display,
            "WINEPREFIX": str(home / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ",".join(TURNED_OFF) + "=",
            "SDL_AUDIODRIVER": "dummy",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": on_drive_z(home / "wheels"),
        }

    def install(self):
        (self.home / "prefix").mkdir()
        self._on_linux("wineserver", "--persistent")
        self._on_linux("wine", "winecfg", "-v", "win10")
        library = self.home / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        source = Path(__file__).with_name("random.c")
        self._on_linux("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source)
        self._open_desktop()
        version = self.says(self.python, "-c", "import sys; print(*sys.version_info[:2], sep='.')")
        self._fetch_wheels(version.strip())
        self.says(self.python, "-m", "venv", "venv")
        self.says(self.venv / "python.exe", "-m", "pip", "install", "--no-compile", "nattbord")
        (self.venv.parent / "Lib/site-packages/keep_xinput.pth").write_text(KEEP_XINPUT)

    def close(self):
        subprocess.run(["wineserver", "--kill"], env=self._env)  # of this prefix alone
        self._xvfb.terminate()
        self._xvfb.communicate()

    def start(self, *words, cwd=None, **env):
        """With pipes: Wine gives a Windows Python no usable handle to a file."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = ["wine", *map(str, words)]
        return subprocess.Popen(command, cwd=cwd or self.home, env=self._env | env, **pipes)

    def run(self, *words, encoding="cp1252", **env):
        """The status, the output and the errors."""
        process = self.start(*words, **env)
        out, err = process.communicate(timeout=600)
        return process.returncode, out.decode(encoding), err.decode(encoding, "replace")

    def says(self, *words, **options):
        status, out, err = self.run(*words, **options)
        assert status == 0, f"status {status}: {out}{err}"
        return out

    def nattbord(self, *words):
        return self.says(self.venv / "nattbord.exe", *words)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self._env, text=True, timeout=120)

    def screenshot(self, name):
        picture = ImageGrab.grab(xdisplay=self._display)
        picture.save(self.home / name)
        return picture

    def _on_linux(self, *command):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self._env, check=True, **quiet)

    def _open_desktop(self):
        """Or the first program with a window starts Wine's desktop, which keeps its pipes open."""
        code = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); input()"
        self._desktop = self.start(self.python, "-c", code)
        self._desktop.stdout.readline()

    def _fetch_wheels(self, version):
        pip = [sys.executable, "-m", "pip", "-q"]
        wheels = self.home / "wheels"
        build = ["wheel", "--no-deps", "--no-build-isolation", "-w", wheels, ROOT]
        subprocess.run([*pip, *build], check=True)
        needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        target = ["--platform=win_amd64", f"--python-version={version}", "--only-binary=:all:"]
        download = ["download", *target, "-c", ROOT / "constraints.txt", "-d", wheels]
        subprocess.run([*pip, *download, *needs["dependencies"], *ALSO_NEEDED], check=True)
