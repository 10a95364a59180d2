import inspect
import subprocess
import sys
import zipfile

import httpx
import pytest
from generate import GENERATED
from helpers import FOOTPAD, ROOT, serving

import footpad


def test_a_built_wheel_rules_and_serves_away_from_the_checkout(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall("site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = subprocess.check_output(
        [sys.executable, "-c", "import footpad; print(footpad.__file__)"], text=True
    )
    assert where.startswith(str(tmp_path))
    assert (tmp_path / "site/footpad/py.typed").exists()
    assert subprocess.check_output([*FOOTPAD, "mug", "T9", "ogre", "--odds"]).startswith(b"56%")
    with serving() as (_, link):
        assert httpx.get(f"{link}main.js", trust_env=False).status_code == 200


def test_the_public_names():
    """Programs rely on these. Add to them with care, and never take one away."""
    calls = {"compare", "creature", "fall", "jump", "mug", "skills", "tightrope", "tumble", "vault"}
    calls |= {"backstab", "check", "plan", "card", "save", "sneak"}
    assert set(footpad.__all__) == calls | {"Action", "Creature", "FootpadError", "Ruling"}


@pytest.mark.parametrize("path", GENERATED)
def test_a_generated_file_is_up_to_date(path):
    assert (ROOT / path).read_text("utf-8") == GENERATED[path](), "Run tests/generate.py."


def test_a_call_has_its_real_signature_and_help():
    assert str(inspect.signature(footpad.jump)).startswith("(who, kind, *, need=None, drop=None")
    assert ":param need:" in footpad.jump.__doc__
    with pytest.raises(TypeError, match="nede"):
        footpad.jump("T5", "running-broad", nede=12)
