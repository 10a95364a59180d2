"""Backing up and restoring from the page."""

from msgspec import Struct

from footpad.campaign import backups
from footpad.output.sheet import Sheet
from footpad.web import bodies
from footpad.web.setup import Setup


class Archive(Struct):
    data: bytes


class RestoreReply(Struct):
    sheet: Sheet
    differs: bool


def make(setup: Setup, body: bodies.Body) -> Archive:
    return Archive(backups.archive(backups.stored_files(setup.cast)))


def restore(setup: Setup, body: bodies.Upload) -> RestoreReply:
    files = backups.unpacked(body.data, body.name)
    done = backups.restore(setup.cast, files, replace=body.replace)
    return RestoreReply(backups.report(done).sheet, bool(done.differs))
