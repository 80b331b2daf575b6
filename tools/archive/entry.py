"""The first code that the archive's programs run."""

import ctypes
import gc
import multiprocessing
import os
import runpy
import sys
import tempfile
import traceback
from pathlib import Path

INTERNAL = Path(getattr(sys, "_MEIPASS", ""))  # The folder that holds Python and the packages.


def keep_libraries_to_ourselves() -> None:
    """Undo how PyInstaller points at its libraries, or every program that we start would load them.

    This process has been pointed at them already, and goes on finding them.
    """
    if sys.platform == "win32":
        os.add_dll_directory(str(INTERNAL))  # Unlike the setting that it replaces, not inherited.
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = users_own
    # A worker is this program again. It must now set itself up as if a person had started it.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def use_the_systems_certificates() -> None:
    """Tell OpenSSL where they are. Ours looks only where they were on the system that built it."""
    for file in ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"):
        if sys.platform == "linux" and Path(file).is_file():
            os.environ.setdefault("SSL_CERT_FILE", file)


def run_trial() -> None:
    """Run a job of the checker. `tetris_ecs/play/checker/verdict.py` has the same for Python."""
    gc.disable()
    from tetris_ecs.play.checker.trials import main

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    main(*sys.argv[2:])


def run_game() -> None:
    try:
        from tetris_ecs.cli import main
    except Exception as error:
        report_damage(error)
        sys.exit(1)
    main()


def report_damage(error: Exception) -> None:
    """Say that the game cannot be imported, without importing any of it."""
    handle, log = tempfile.mkstemp(prefix="tetris-ecs-", suffix=".txt")
    with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
        traceback.print_exception(error, file=file)
    message = (
        f"The game could not load one of its parts ({error}). Unpack the whole archive again."
        f"\n\nThe details are in {log}"
    )
    print(message, file=sys.stderr)
    dialog = runpy.run_path(str(INTERNAL / "tetris_ecs" / "app" / "desktop" / "dialog.py"))
    if dialog["has_no_terminal"](sys.argv[1:]):
        dialog["show_error"](Path(sys.executable).stem, message)


if __name__ == "__main__":
    keep_libraries_to_ourselves()
    use_the_systems_certificates()
    multiprocessing.freeze_support()  # A worker does its work here, and never returns.
    if sys.argv[1:2] == ["--run-trial"]:
        run_trial()
    else:
        run_game()
