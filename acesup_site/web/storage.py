"""How static files are collected."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import brotli  # type: ignore[import-untyped]
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from acesup_site.web.bundles import bundle_script, bundle_styles

_CSS_URL = r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))"""
# A bundle has no import statements left, but it may load another bundle later.
_LATE_IMPORT = (r'(?P<matched>import\("(?P<url>\./[\w.-]+)"\))', 'import("%(url)s")')
_BUNDLERS = {".js": bundle_script, ".css": bundle_styles}
# These files come with other packages, and are collected as they are.
_NOT_OURS = ("admin/", "rest_framework/", "swagger-ui/")
_LARGE_FILE = 100_000


class _QuickCompressor(Compressor):  # type: ignore[misc]
    """Compresses large files less hard, since Swagger UI's would add seconds to a first start."""

    @staticmethod
    def compress_brotli(data: bytes) -> Any:
        return brotli.compress(data, quality=5 if len(data) > _LARGE_FILE else 11)


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Bundles each script and style sheet with its imports, then hashes and compresses."""

    # Unlike Django's patterns, these do not ask for source maps, which `serve` leaves out.
    patterns = (("*.css", (_CSS_URL,)), ("*.js", (_LATE_IMPORT,)))
    max_post_process_passes = 10

    def post_process(
        self, paths: dict[str, tuple[Any, str]], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        bundled = {}
        for name, (storage, path) in paths.items():
            source = Path(storage.path(path))
            if source.suffix in _BUNDLERS and not name.startswith(_NOT_OURS) and not dry_run:
                text = _BUNDLERS[source.suffix](path, partial(_read, Path(storage.location)))
                # With `collectstatic --link`, writing in place would overwrite the source.
                self.delete(name)
                Path(self.path(name)).write_text(text, encoding="utf-8")
                bundled[name] = (self, name)
        yield from super().post_process(paths | bundled, dry_run=dry_run, **options)

    def create_compressor(self, **options: Any) -> Compressor:
        return _QuickCompressor(**options)


def _read(folder: Path, name: str) -> str:
    return (folder / name).read_text(encoding="utf-8")
