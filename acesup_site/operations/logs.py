import logging
import re

from pythonjsonlogger.json import JsonFormatter

# Nothing logs these on purpose, but a database error can quote a whole row.
_SECRETS = re.compile(
    r"\b[0-9a-f]{32,}\b"  # tokens and seeds
    r"|(?:\b[2-9TJQKA][CDHS]\b[ ,'\\\"]*){5,}"  # decks
    r"|(?:\b(?:d|x[1-4]|m[1-4]{2})\b[ ,'\\]*){8,}"  # logs, which may be solutions
    r"|(?<=/join/)[\w-]+|(?<=/invitations/)[\w-]+|(?<=/reset/)[\w-]+/[\w-]+"  # links that let in
    r"|(?<=\.com/services/)[\w/-]+|(?<=hooks/)[\w/-]+"  # chat webhooks
)


class RedactingFormatter(JsonFormatter):
    """Writes one JSON object a line, and blanks out anything that looks like a secret."""

    def __init__(self) -> None:
        super().__init__(
            "{levelname}{name}{message}",
            style="{",
            timestamp=True,
            rename_fields={"levelname": "level", "name": "logger"},
        )

    def format(self, record: logging.LogRecord) -> str:
        # Django attaches the request and Celery a task's arguments, and either can hold secrets.
        for attachment in ("request", "data"):
            vars(record).pop(attachment, None)
        if record.name.startswith("django.security"):
            # Any stranger can cause these, so a traceback would only fill the log.
            record.exc_info = None
        return super().format(record)

    def process_log_record(self, log_data: dict[str, object]) -> dict[str, object]:
        return {
            name: _SECRETS.sub("[hidden]", value) if isinstance(value, str) else value
            for name, value in log_data.items()
        }
