from whitenoise.storage import CompressedManifestStaticFilesStorage

# Django's own module support also rewrites the type imports in JSDoc comments, which form cycles.
_IMPORT = (r'(?P<matched> from "(?P<url>\./[\w.-]+)";)', ' from "%(url)s";')


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed static files, with the hashes also written into `import` lines."""

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", (_IMPORT,)))
    max_post_process_passes = 10
