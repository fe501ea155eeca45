import sys
from urllib.parse import quote

import pytest
import requests

from tests.support.processes import ROOT, free_port

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("named", "variables"),
    [
        ("ACESUP_RULES", {"ACESUP_RULES": "lax"}),
        ("ACESUP_RATE_LIMITS", {"ACESUP_RATE_LIMITS": "maybe"}),
        ("ACESUP_PROXIES", {"ACESUP_PROXIES": "-1"}),
        ("ACESUP_DATA_DIR", {"ACESUP_DATA_DIR": __file__}),
        ("DATABASE_URL", {"DATABASE_URL": "mysql://ada:hunter2@127.0.0.1/aces"}),
        ("DATABASE_URL", {"DATABASE_URL": "postgres://ada:hunter2@127.0.0.1:port/aces"}),
        ("REDIS_URL", {"REDIS_URL": "127.0.0.1:6379"}),
        ("SECRET_KEY", {"SECRET_KEY": "hunter2"}),
        ("ALLOWED_HOSTS", {"ACESUP_HTTPS": "on"}),
        ("ACESUP_ACCESS", {"ACESUP_ACCESS": "privat"}),
        ("FORCE_SCRIPT_NAME", {"FORCE_SCRIPT_NAME": "https://example.org/aces"}),
        ("OIDC_CLIENT_SECRET", {"OIDC_ISSUER": "http://127.0.0.1:1", "OIDC_CLIENT_ID": "aces"}),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line_that_names_it(new_site, named, variables):
    refused = new_site(seeded=False, **variables).run("serve", check=False)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, line.split()[0]) == (1, named)
    assert "hunter2" not in line


@pytest.mark.parametrize(("path", "hsts"), [("", "max-age=31536000"), ("/aces", "None")])
def test_behind_a_tls_proxy_the_deploy_check_is_clean_and_hsts_binds_no_other_site(
    new_site, path, hsts
):
    site = new_site(ACESUP_HTTPS="on", ALLOWED_HOSTS="aces.example.org", FORCE_SCRIPT_NAME=path)
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING").stdout
    ask = "from django.test import Client; answer = Client().get('/healthz', secure=True)"
    assert site.python(f"{ask}; print(answer.get('Strict-Transport-Security'))") == hsts


def test_only_their_owner_can_read_the_sites_files_in_a_folder_that_all_can(new_site):
    site = new_site()
    site.folder.chmod(0o755)
    patterns = ("*.sqlite3", "*-wal", "*-shm", "*secret", "secret_key", "site.gz")

    def modes():
        files = [file for pattern in patterns for file in site.folder.glob(pattern)]
        return {file.name: file.stat().st_mode & 0o777 for file in files}

    site.serve("--only=web")
    requests.get(f"{site.url}/readyz")
    assert {"acesup.sqlite3-wal", "queue.sqlite3", "secret_key"} <= set(modes())
    assert set(modes().values()) == {0o600}
    (site.folder / "site.gz.part").touch()
    for name in [*modes(), "site.gz.part"]:
        (site.folder / name).chmod(0o644)
    site.run("backup", "site.gz")
    assert (modes()["site.gz"], set(modes().values())) == (0o600, {0o600})


def test_secrets_are_made_once_apart_and_private(new_site):
    site = new_site(seeded=False)
    show = (
        "from django.conf import settings as s; print(s.SECRET_KEY, s.ACESUP_DEAL_SECRET, s.DEBUG)"
    )
    key, deal_secret, debug = site.python(show).split()
    assert site.python(show).split() == [key, deal_secret, debug]
    assert (key != deal_secret, debug) == (True, "False")
    assert (site.folder / "acesup_deal_secret").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("password", ["hunter#2", "12#hunter", "hunter/2", "hunter?2"])
def test_a_raw_sign_in_a_password_is_named(new_site, password):
    site = new_site(seeded=False, DATABASE_URL=f"postgres://ada:{password}@127.0.0.1/aces")
    refused = site.run("serve", check=False).stderr
    assert "encode them as %23" in refused
    assert "hunter" not in refused


def test_an_old_sqlite_is_refused(new_site):
    site = new_site(seeded=False)
    old = "import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1); import acesup_site.__main__"
    site.program, site.environment["PYTHONPATH"] = [sys.executable, "-c", old], str(ROOT)
    assert "3.35 is needed" in site.run("serve", check=False).stderr


def test_postgresql_in_another_encoding_is_refused(new_site, postgres, seeded_backup):
    url = postgres.new_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    site = new_site(seeded=False, DATABASE_URL=url)
    for command in (
        ["serve", f"--port={site.port}"],
        ["serve", "--only=beat"],
        ["restore", seeded_backup],
    ):
        assert "SQL_ASCII encoding, and UTF8 is needed" in site.run(*command, check=False).stderr


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://acesup@127.0.0.1:{closed},127.0.0.1:{port}/postgres",
        "postgres://acesup:p%23%40+@{socket}:{port}/postgres",
        "postgres:///postgres?host={folder}&port={port}&user=acesup",
        "postgres://acesup@127.0.0.1:{port}?dbname=postgres&conn_max_age=0",
    ],
)
def test_urls_that_libpq_reads(new_site, postgres, url):
    folder = str(postgres.folder)
    url = url.format(
        closed=free_port(), port=postgres.port, folder=folder, socket=quote(folder, "")
    )
    ask = "from django.db import connection as c; print(c.cursor().execute('SHOW port').fetchone())"
    assert str(postgres.port) in new_site(seeded=False, DATABASE_URL=url).python(ask)


def test_quotes_around_a_value_are_dropped_but_a_secret_keeps_them(new_site):
    key = f'"{"k" * 32}"'
    quoted = {"ALLOWED_HOSTS": "'a.org', 'b.org'", "ACESUP_SITE_NAME": '"My Aces"', "DEBUG": '""'}
    site = new_site(seeded=False, SECRET_KEY=key, **quoted)
    show = "print(*s.ALLOWED_HOSTS, s.ACESUP_SITE_NAME, s.DEBUG, s.SECRET_KEY)"
    shown = site.python(f"from django.conf import settings as s; {show}")
    assert shown.strip() == f"a.org b.org My Aces False {key}"


@pytest.mark.parametrize("command", ["audit", "invite", "createsuperuser --noinput --username=ada"])
def test_a_command_on_an_unused_data_folder_names_the_cause(new_site, command):
    refused = new_site(seeded=False).run(*command.split(), check=False)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, "Check ACESUP_DATA_DIR" in line) == (1, True)
