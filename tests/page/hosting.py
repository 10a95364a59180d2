"""Building the static site, and a plain host for it."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from helpers import ROOT

SUBFOLDER = "/our/table/"


def build(folder, *more, **how):
    line = [sys.executable, ROOT / "browser/build.py", folder, *more]
    return subprocess.run(line, capture_output=True, text=True, **how)


@contextmanager
def hosting(folder):
    """Serve the folder, and nothing else, from a subfolder of a free loopback port."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=folder)

        def translate_path(self, path):
            is_ours = path.startswith(SUBFOLDER)
            return super().translate_path(path.removeprefix(SUBFOLDER) if is_ours else "missing")

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}{SUBFOLDER}"
        finally:
            host.shutdown()


def store_files(context, link, files):
    """As the site stores them. Users have such records, so they must go on opening."""
    page = context.new_page()
    page.goto(f"{link}LICENCES.txt")
    page.evaluate(
        """files => new Promise((done) => {
            const request = indexedDB.open("footpad", 1);
            request.onupgradeneeded = () => request.result
                .createObjectStore("kept")
                .put({ version: 1, files }, "files");
            request.onsuccess = done;
        })""",
        files,
    )
    page.close()
