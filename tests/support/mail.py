"""A real SMTP server on loopback, which wants STARTTLS and a password."""

import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.processes import free_port


class MailServer:
    def __init__(self, port):
        self.url = f"smtp+tls://aces:s3cret%2F@127.0.0.1:{port}"
        self.password, self.reply, self.inbox = b"s3cret/", "250 OK", []

    def authenticate(self, server, session, envelope, mechanism, sent):
        return AuthResult(success=tuple(sent) == (b"aces", self.password), handled=False)

    async def handle_DATA(self, server, session, envelope):
        if self.reply == "250 OK":
            self.inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.reply


@contextmanager
def running_mail_server(authority_file):
    """Writes the certificate that a client must trust to `authority_file`."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(authority_file)
    server = MailServer(port := free_port())
    controller = Controller(
        server,
        "127.0.0.1",
        port,
        server_hostname="localhost",
        ready_timeout=60,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        authenticator=server.authenticate,
    )
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
