"""How static files are collected."""

from whitenoise.storage import CompressedManifestStaticFilesStorage

_CSS_URL = r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))"""
# Django's own module support also rewrites the type imports in JSDoc comments, which form cycles.
_IMPORT = (r'(?P<matched> from "(?P<url>\./[\w.-]+)";)', ' from "%(url)s";')


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes and compresses static files, and writes the hashed names into `import` lines."""

    # Unlike Django's patterns, these do not ask for source maps, which `serve` leaves out.
    patterns = (("*.css", (_CSS_URL,)), ("*.js", (_IMPORT,)))
    max_post_process_passes = 10
