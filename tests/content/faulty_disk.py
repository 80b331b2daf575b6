"""Counts the operations on the files of one folder, and does something at the chosen one."""

import builtins
import contextlib
import io
import os
import sqlite3


class Killed(BaseException):
    """The process has gone. Nothing that it tries afterwards reaches the disk."""


def refuse(*, lasting=False):
    def strike(disk):
        disk.broken = OSError(28, "No space left on device") if lasting else None
        raise OSError(5, "Input/output error")

    return strike


def kill(disk):
    disk.broken = Killed()
    raise disk.broken


class FaultyDisk:
    def __init__(self, patch, folder):
        self.folder = str(folder)
        self.arm(None, None)
        for name in ("open", "stat", "mkdir", "chmod", "replace", "rename", "unlink"):
            patch.setattr(os, name, self._counted(getattr(os, name)))
        patch.setattr(os, "fsync", lambda handle: self.operate())
        for module in (io, builtins):
            patch.setattr(module, "open", self._opener(module.open))
        patch.setattr(sqlite3, "connect", self._connector(sqlite3.connect))

    def arm(self, at, strike):
        self.count, self.at, self.strike, self.broken = 0, at, strike, None

    def operate(self):
        if self.broken is not None:
            raise self.broken
        self.count += 1
        if self.count == self.at:
            self.strike(self)

    def _is_ours(self, path):
        return isinstance(path, str | os.PathLike) and str(path).startswith(self.folder)

    def _counted(self, function):
        def counted(path, *more, **options):
            # The system gives up a dead process's locks, so letting go of one never fails.
            is_lock = str(path).endswith(".lock") and function.__name__ != "open"
            if self._is_ours(path) and not is_lock:
                self.operate()
            return function(path, *more, **options)

        return counted

    def _opener(self, function):
        disk = self

        class HalfWriter(io.BufferedWriter):
            def write(self, data):
                super().write(data[: len(data) // 2])
                self.flush()
                disk.operate()
                super().write(data[len(data) // 2 :])

        def opened(path, mode="r", *more, **options):
            file = self._counted(function)(path, mode, *more, **options)
            return HalfWriter(file.detach()) if mode in ("xb", "wb") else file

        return opened

    def _connector(self, function):
        def operate():
            try:
                self.operate()
            except OSError:
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorcode = sqlite3.SQLITE_IOERR
                raise error from None

        class Connection(sqlite3.Connection):
            def execute(self, *given):
                operate()
                return super().execute(*given)

            def commit(self):
                operate()
                super().commit()

        def connect(address, *more, **options):
            database = function(address, *more, factory=Connection, **options)
            with contextlib.suppress(sqlite3.DatabaseError):  # It may be a damaged one.
                database.executescript("PRAGMA busy_timeout = 0; PRAGMA synchronous = 0")
            return database

        return connect
