"""The last step of the build: the site's files, and the one file, from the prepared parts."""

import base64
import gzip
import hashlib
import html
import json
import re
import shutil
from pathlib import Path

HERE = Path(__file__).resolve().parent
NIGHT, LAMP = "#1d1b18", "#e2b463"
ASSETS = {
    "worker": "out/worker.js",
    "wasm": "node_modules/pyodide/pyodide.asm.wasm",
    "stdlib": "out/stdlib.zip",
    "app": "out/app.zip",
    "sheets": "out/sheets.zip",
}
FOLDER = "footpad-files"  # Each file in it has its hash in its name.
POLICY = (
    "default-src 'none'; script-src {scripts} 'wasm-unsafe-eval'; style-src {styles}; "
    "worker-src {workers}; img-src {images}; base-uri 'none'; form-action 'none'"
)
CREDITS = (
    "Footpad runs on Pyodide, which is Python built for the browser with Emscripten. "
    "Pyodide is used unchanged, and its source is at github.com/pyodide/pyodide."
)


def page(work: Path, head: str, policy: str, icon: str, end: str) -> str:
    """The server's own index.html, with these in place of its links."""
    text = (work / "page/index.html").read_text("utf-8")
    links = re.search(r'(?s)<link rel="icon".*?</script>', text)
    assert links
    start = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n{head}'
    opening = (work / "out/opening.json").read_text("utf-8").replace("<", "\\u003c")
    end = f'<script type="application/json" id="opening">{opening}</script>\n{end}'
    above, below = (part.replace("icon.svg", icon) for part in text.split(links[0]))
    below = below.replace("</body>", f"{end}</body>")
    return f'{above}{start}\n<link rel="icon" href="{icon}">{below}'


def in_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def asset_tag(name: str, data: bytes, source: str = "") -> str:
    where, content = (f' data-src="{source}"', "") if source else ("", in_base64(data))
    said = f'type="text/plain" id="asset-{name}" data-size="{len(data)}"{where}'
    return f"<script {said}>{content}</script>\n"


def one_file(work: Path, assets: dict[str, bytes], licences: str) -> str:
    def allowed(text: str) -> str:
        return f"'sha256-{in_base64(hashlib.sha256(text.encode()).digest())}'"

    script, style = ((work / name).read_text("utf-8") for name in ("out/page.js", "page/style.css"))
    icon = f"data:image/svg+xml;base64,{in_base64((work / 'page/icon.svg').read_bytes())}"
    policy = POLICY.format(
        scripts=allowed(script), styles=allowed(style), workers="data:", images="data:"
    )
    end = licences + "".join(asset_tag(name, data) for name, data in assets.items())
    return page(
        work, f'<style>{style}</style>\n<script type="module">{script}</script>', policy, icon, end
    )


def site(work: Path, assets: dict[str, bytes], licences: str) -> dict[str, bytes]:
    files = {}

    def add(name: str, data: bytes) -> str:
        path = f"{FOLDER}/{hashlib.sha256(data).hexdigest()[:12]}-{name}"
        files[path] = data
        return path

    script, style, icon = (
        add(Path(name).name, (work / name).read_bytes())
        for name in ("out/page.js", "page/style.css", "page/icon.svg")
    )
    # Home screens take no SVG.
    icons = {n: add(f"icon-{n}.png", (HERE / f"icon-{n}.png").read_bytes()) for n in (192, 512)}
    manifest = {
        "name": "Footpad",
        "start_url": "../",
        "scope": "../",
        "display": "standalone",
        "background_color": NIGHT,
        "icons": [
            {"src": f"../{src}", "sizes": f"{n}x{n}", "type": "image/png"}
            for n, src in icons.items()
        ],
    }
    # Not .gz, which some hosts would have the browser unpack first.
    tags = [asset_tag(name, data, add(f"{name}.bin", data)) for name, data in assets.items()]
    head = (
        f'<link rel="manifest" href="{add("manifest.json", json.dumps(manifest).encode())}">\n'
        f'<link rel="apple-touch-icon" href="{icons[192]}">\n'
        f'<link rel="stylesheet" href="{style}">\n<script type="module" src="{script}"></script>'
    )
    policy = POLICY.format(
        scripts="'self'", styles="'self'", workers="'self' data:", images="'self'"
    )
    index = page(
        work,
        head,
        f"{policy}; connect-src 'self'; manifest-src 'self'",
        icon,
        licences + "".join(tags),
    )
    version = hashlib.sha256(index.encode()).hexdigest()[:12]
    build = json.dumps({"version": version, "files": sorted(files)})
    worker = (HERE / "service-worker.js").read_text("utf-8").replace("BUILD", build)
    return files | {
        "index.html": f"{index}<!-- {version} -->\n".encode(),
        "service-worker.js": worker.encode(),
    }


def assemble(work: Path, of_wheels: dict[str, str], folder: Path) -> None:
    own = {path.stem: path.read_text("utf-8") for path in sorted((HERE / "licences").iterdir())}
    every = {"Footpad": (HERE.parent / "LICENSE").read_text("utf-8")} | own | of_wheels
    text = "\n\n".join(
        [CREDITS, *(f"===== {name} =====\n\n{said}" for name, said in every.items())]
    )
    details = f"<details><summary>Licences</summary><pre>{html.escape(text)}</pre></details>"
    fold = f'<aside aria-label="Licences">{details}</aside>\n'
    assets = {
        name: gzip.compress((work / path).read_bytes(), mtime=0) for name, path in ASSETS.items()
    }
    files = site(work, assets, fold)
    files |= {"footpad.html": one_file(work, assets, fold).encode(), "LICENCES.txt": text.encode()}
    shutil.rmtree(folder / FOLDER, ignore_errors=True)
    (folder / FOLDER).mkdir(parents=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
