#!/usr/bin/env python3
"""Makes the folder that Unity's package manager adds.

usage: unity-package.py OUT PLATFORM=LIBRARY...

OUT must not exist yet. A PLATFORM is one of those in PLATFORMS, and its LIBRARY is the
C library built for it.
"""

import hashlib
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Platform(NamedTuple):
    file: str
    """The name under which Unity looks for the library."""
    target: str
    """Unity's name for the platform."""
    cpu: str
    editor_os: str | None = None


PLATFORMS = {
    "windows": Platform("wuzi.dll", "Standalone: Win64", "x86_64", "Windows"),
    "linux": Platform("libwuzi.so", "Standalone: Linux64", "x86_64", "Linux"),
    "macos": Platform("libwuzi.dylib", "Standalone: OSXUniversal", "AnyCPU", "OSX"),
    "android-arm64": Platform("libwuzi.so", "Android: Android", "ARM64"),
    "android-armv7": Platform("libwuzi.so", "Android: Android", "ARMv7"),
    "android-x86_64": Platform("libwuzi.so", "Android: Android", "X86_64"),
    "ios": Platform("libwuzi.a", "iPhone: iOS", "ARM64"),
    "webgl": Platform("libwuzi.a", "WebGL: WebGL", "AnyCPU"),
}


def import_settings(platform: Platform) -> str:
    """Enables a library on its own platform alone. In a package, its folder does not."""

    def entry(target: str, is_enabled: bool, **settings: str) -> str:
        values = ", ".join(f"{key}: {value}" for key, value in settings.items())
        return (
            f"  - first:\n      {target}\n    second:\n"
            f"      enabled: {int(is_enabled)}\n      settings: {{{values}}}\n"
        )

    editor = {"CPU": platform.cpu, "OS": platform.editor_os or "AnyOS"}
    return (
        "PluginImporter:\n  serializedVersion: 2\n  platformData:\n"
        + entry("Any:", False)
        + entry(
            "Editor: Editor",
            platform.editor_os is not None,
            **editor,
            DefaultValueInitialized="true",
        )
        + entry(platform.target, True, CPU=platform.cpu)
    )


def main(out: Path, libraries: dict[str, Path]) -> None:
    for name, library in libraries.items():
        if name not in PLATFORMS:
            sys.exit(f"unknown platform {name!r}: use {', '.join(PLATFORMS)}")
        if not library.is_file():
            sys.exit(f"{library} is no file")
    if out.exists():
        sys.exit(f"{out} exists already")
    shutil.copytree(ROOT / "bindings/c/unity", out)
    shutil.copy(ROOT / "docs/c.md", out / "README.md")
    shutil.copy(ROOT / "LICENSE", out / "LICENSE.md")
    settings = {}
    for name, library in libraries.items():
        plugin = out / "Plugins" / name / PLATFORMS[name].file
        plugin.parent.mkdir(parents=True)
        shutil.copy(library, plugin)
        settings[plugin] = import_settings(PLATFORMS[name])
    # Unity ignores a package's file that has no .meta. Ids from the paths survive an upgrade.
    for path in sorted(out.rglob("*")):
        key = f"wuzi/{path.relative_to(out).as_posix()}".encode()
        header = f"fileFormatVersion: 2\nguid: {hashlib.sha256(key).hexdigest()[:32]}\n"
        rest = "folderAsset: yes\n" if path.is_dir() else settings.get(path, "")
        path.with_name(f"{path.name}.meta").write_text(header + rest)


if __name__ == "__main__":
    if len(sys.argv) < 3 or not all("=" in argument for argument in sys.argv[2:]):
        sys.exit(__doc__)
    pairs = (argument.split("=", 1) for argument in sys.argv[2:])
    main(Path(sys.argv[1]), {name: Path(library) for name, library in pairs})
