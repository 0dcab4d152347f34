"""Where Piper voices are kept: DATA/voices/LANGUAGE/NAME.onnx, beside NAME.onnx.json."""

import importlib.util
import os
import re
import sys
from pathlib import Path

from console.folders import data_folder

LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,12})*")
VOICES = {
    "en": "en_US-ljspeech-medium",
    "sv": "sv_SE-nst-medium",
    "nb": "no_NO-nvcc-medium",
}
VOICE_MB = {"en": 64, "sv": 63, "nb": 77}
PIPER_MB = 200


def voices_folder(data: Path) -> Path:
    return data / "voices"


def piper_folder(voices: Path) -> Path:
    """Outside .venv, which may be made again. Its packages fit one version of Python."""
    import platform  # late: the speech process for espeak-ng is the smaller without it

    return voices / ".piper" / f"{sys.implementation.cache_tag}-{platform.machine()}"


def has_piper(data: Path | None = None) -> bool:
    """In the data folder, or in the running environment."""
    if os.path.lexists(piper_folder(voices_folder(data_folder(data)))):
        return True
    return importlib.util.find_spec("piper") is not None


def config_of(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def models_in(folder: Path) -> list[Path]:
    """The models that have their config beside them."""
    try:
        found = sorted(folder.glob("*.onnx"))
        return [model for model in found if model.is_file() and config_of(model).is_file()]
    except OSError:
        return []


def installed_voice(data: Path, language: str) -> Path | None:
    """The Piper model for a language, or None where espeak-ng has to speak it."""
    if not LANGUAGE.fullmatch(language):
        return None
    return next(iter(models_in(voices_folder(data) / language)), None)


def languages_in(data: Path) -> list[str]:
    """The languages that have a Piper voice."""
    try:
        folders = sorted(voices_folder(data).glob("[!.]*"))
    except OSError:
        return []
    return [folder.name for folder in folders if installed_voice(data, folder.name)]
