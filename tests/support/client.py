from django.test import Client


class ApiClient:
    """Paths are under /api/v1/."""

    def __init__(self, token):
        self.token = token
        self.http = Client(headers={"Authorization": f"Token {token}"} if token else {})

    def get(self, path, **query):
        return self.http.get(f"/api/v1/{path}", query)

    def post(self, path, **body):
        return self.http.post(f"/api/v1/{path}", body, content_type="application/json")

    def send(self, method, path, body, content_type="application/json"):
        return self.http.generic(method, f"/api/v1/{path}", body, content_type=content_type)

    def start(self, moves=(), day="today", **body):
        return self.post(f"deals/{day}/games/", moves=list(moves), **body)

    def save(self, game, moves, **body):
        url = f"/api/v1/games/{game['id']}/moves/"
        return self.http.put(url, {"moves": moves, **body}, content_type="application/json")

    def stored(self, game):
        return self.get(f"games/{game['id']}/").json()


def error_of(response):
    return response.status_code, response.json()["code"]


def csrf_token(cookies):
    """Return the token in a `requests` cookie jar. Each site has its own name for the cookie."""
    return next(cookie.value for cookie in cookies if cookie.name.startswith("csrftoken_"))
