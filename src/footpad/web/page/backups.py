"""Backing up and restoring from the page, which adds its evening."""

from msgspec import Struct

from footpad.campaign import backups
from footpad.output.sheet import Sheet
from footpad.web import bodies
from footpad.web.setup import Setup


class Evening(bodies.Body, kw_only=True):
    evening: str


class Archive(Struct):
    data: bytes


class RestoreReply(Struct):
    sheet: Sheet
    differs: bool
    evening: str | None


def make(setup: Setup, body: Evening) -> Archive:
    evening = {backups.EVENING: body.evening.encode()}
    return Archive(backups.archive(backups.stored_files(setup.cast) | evening))


def restore(setup: Setup, body: bodies.Upload) -> RestoreReply:
    files = backups.unpacked(body.data, body.name)
    done = backups.restore(setup.cast, files, replace=body.replace)
    evening = files[backups.EVENING].decode(errors="replace") if backups.EVENING in files else None
    return RestoreReply(backups.report(done).sheet, bool(done.differs), evening)
