"""What can be known of the containers without an engine to run them."""

import shutil
import subprocess
import tomllib

import pytest
import yaml

from tests.support import needs
from tests.support.reference import ROOT


@pytest.fixture(scope="module")
def compose(tmp_path_factory):
    needs.one_run_only()
    folder = tmp_path_factory.mktemp("compose")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    example = (ROOT / ".env.example").read_text()

    def config(password):
        filled = example.replace("POSTGRES_PASSWORD='", f"POSTGRES_PASSWORD='{password}")
        filled = filled.replace("#FREECELL_SMTP", "FREECELL_SMTP").replace(":password@", ":a$b@")
        (folder / ".env").write_text(filled)
        command = [needs.program("docker-compose"), "config"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)

    return config


def test_the_file_is_valid_and_only_caddy_can_be_reached(compose):
    done = compose("abc123")
    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    web = [name for name in services if name.startswith("web")]
    assert services["caddy"]["environment"]["WEB_PROCESSES"].split() == [f"{n}:8000" for n in web]


def test_passwords_written_as_the_example_shows_arrive_whole(compose):
    # `config` writes a file for Compose to read again, in which $$ is one $.
    services = yaml.safe_load(compose("pa$word/@#").stdout.replace("$$", "$"))["services"]
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "pa$word/@#"
    for name in ("web-1", "web-2", "migrate"):
        assert services[name]["environment"]["PGPASSWORD"] == "pa$word/@#"
        assert ":a$b@" in services[name]["environment"]["FREECELL_SMTP_URL"]


def test_the_caddyfile_is_built_in_so_that_an_upgrade_applies_it(compose):
    caddy = yaml.safe_load(compose("abc123").stdout)["services"]["caddy"]
    stages = (ROOT / "Dockerfile").read_text().split("FROM ")
    (stage,) = (text for text in stages if f" AS {caddy['build']['target']}\n" in text)
    assert "COPY Caddyfile /etc/caddy/Caddyfile" in stage
    assert "!Caddyfile" in (ROOT / ".dockerignore").read_text().splitlines()
    assert "Caddyfile" not in str(caddy["volumes"])


def test_it_refuses_to_start_without_a_database_password(compose):
    done = compose("")
    assert done.returncode != 0
    assert "POSTGRES_PASSWORD" in done.stderr


def test_the_image_is_given_every_package_of_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    given = (ROOT / ".dockerignore").read_text().splitlines()
    assert {f"!{name}" for name in (*packages, project["project"]["readme"])} <= set(given)
