from typing import Any

from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed once collected. Until then the plain files do, so no page fails."""

    def stored_name(self, name: str) -> Any:
        return self.hashed_files.get(self.hash_key(name), name)
