import pytest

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
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line_that_names_it(new_site, named, variables):
    refused = new_site(seeded=False, **variables).run("serve", check=False)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, line.split()[0]) == (1, named)
    assert "hunter2" not in line


def test_the_deploy_check_is_clean_behind_a_tls_proxy(new_site):
    site = new_site(seeded=False, ACESUP_HTTPS="on", ALLOWED_HOSTS="aces.example.org")
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level=WARNING").stdout


def test_secrets_are_made_once_apart_and_private(new_site):
    site = new_site(seeded=False)
    show = (
        "from django.conf import settings as s; print(s.SECRET_KEY, s.ACESUP_DEAL_SECRET, s.DEBUG)"
    )
    key, deal_secret, debug = site.python(show).split()
    assert site.python(show).split() == [key, deal_secret, debug]
    assert (key != deal_secret, debug) == (True, "False")
    assert (site.folder / "acesup_deal_secret").stat().st_mode & 0o077 == 0
