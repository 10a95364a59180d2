import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("helpers")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def cast_file(tmp_path, monkeypatch):
    """Every test has a folder and a cast of its own, and never sees the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CAST", str(tmp_path / "cast.toml"))
    monkeypatch.delenv("FOOTPAD_RULES", raising=False)
    return tmp_path / "cast.toml"
