"""A browser at a site that shares its host with others, behind nginx."""

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.conftest import browser  # noqa: F401
from tests.browser.table import TablePage
from tests.support.client import csrf_token
from tests.support.factories import PASSWORD
from tests.support.processes import free_port, nginx
from tests.system.test_docs import block, needs

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("strips", ["", "/"], ids=["passed on", "stripped"])
def test_under_a_sub_path(new_site, browser, tmp_path, stack, strips):  # noqa: F811
    needs("nginx")
    site, port = new_site(FORCE_SCRIPT_NAME="/aces/", ACESUP_ACCESS="private"), free_port()
    site.serve("--only=web")
    location = block("docs/hosting.md", "nginx", "location /aces/")
    location = location.replace("http://127.0.0.1:8000", site.url + strips)
    harsh = "add_header Referrer-Policy no-referrer always;"
    stack.enter_context(
        nginx(f"server {{ listen 127.0.0.1:{port}; {harsh} {location} }}", port, tmp_path)
    )
    origin, failed = f"http://127.0.0.1:{port}", []
    context = stack.enter_context(browser.new_context(base_url=origin))
    context.add_cookies([{"name": "sibling", "value": "crème", "url": origin}])
    context.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))
    context.on("weberror", lambda error: failed.append(error.error))
    page = context.new_page()

    page.goto("/aces/")
    expect(page).to_have_url(f"{origin}/aces/account/sign-in/?next=/aces/")
    page.goto(site.run("invite", f"--origin={origin}").stdout.strip())
    page.fill("#id_username", "ada")
    page.fill("#id_password", PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    table = TablePage(page).open("/aces/")
    table.by_keyboard = True
    table.play(["d", "d", "d"])
    page.click("#show-end")
    page.wait_for_timeout(600)
    page.click("#confirm-end")
    expect(page.locator("#result")).to_contain_text("Streak")
    assert f"{origin}/aces/" in page.input_value("#share-text")

    seen, found = set(), {f"{origin}/aces/"}
    while (found := found - seen) and len(seen) < 45:
        seen.add(address := min(found, key=len))
        if "." not in address.removeprefix(origin) and not address.endswith(("export/", "schema/")):
            page.goto(address)
            links = page.evaluate("[...document.links].map((a) => a.origin + a.pathname)")
            found |= {link for link in links if link.startswith(origin)}
            assert all(link.startswith(f"{origin}/aces/") for link in found), address
    assert len(seen) > 20
    assert not failed
    assert requests.get(f"{site.url}/healthz").ok

    site.python("Player.objects.update(is_staff=True, is_superuser=True); print()")
    page.goto("/aces/admin/access/invitation/add/")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text(f"{origin}/aces/account/invitations/")


def test_trusted_origins_and_hosts_are_read_as_people_paste_them(new_site):
    pasted = {
        "CSRF_TRUSTED_ORIGINS": "HTTPS://Aces.Example.org:443/",
        "ALLOWED_HOSTS": "127.0.0.1:80",
    }
    site, visitor = new_site(**pasted), requests.Session()
    site.serve("--only=web")
    token = csrf_token(visitor.get(site.url).cookies)
    form = {"csrfmiddlewaretoken": token, "username": "ada", "password": PASSWORD}
    origin = {"Origin": "https://aces.example.org"}
    assert "Welcome, ada" in visitor.post(f"{site.url}/account/sign-up/", form, headers=origin).text
