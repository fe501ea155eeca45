"""How static files are collected."""

from typing import Any

import brotli  # type: ignore[import-untyped]
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

_CSS_URL = r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))"""
# Django's own module support also rewrites the type imports in JSDoc comments, which form cycles.
_IMPORT = (r'(?P<matched> from "(?P<url>\./[\w.-]+)";)', ' from "%(url)s";')
_LARGE_FILE = 100_000


class _QuickCompressor(Compressor):  # type: ignore[misc]
    """Compresses large files less hard, since Swagger UI's would add seconds to a first start."""

    @staticmethod
    def compress_brotli(data: bytes) -> Any:
        return brotli.compress(data, quality=5 if len(data) > _LARGE_FILE else 11)


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes and compresses static files, and writes the hashed names into `import` lines."""

    # Unlike Django's patterns, these do not ask for source maps, which `serve` leaves out.
    patterns = (("*.css", (_CSS_URL,)), ("*.js", (_IMPORT,)))
    max_post_process_passes = 10

    def create_compressor(self, **options: Any) -> Compressor:
        return _QuickCompressor(**options)
