import json
import re
from pathlib import Path
from typing import Any

import lightningcss
from django.core.files.base import ContentFile
from servestatic.storage import CompressedManifestStaticFilesStorage

HERE = Path(__file__).parent
OLDEST_BROWSERS: dict[str, str] = json.loads((HERE / "browsers.json").read_bytes())


def for_the_oldest_browsers(stylesheet: Path) -> str:
    """Without nesting or `light-dark()`, and with the prefixes that they need."""
    browsers = [
        f"{name.replace('safari_ios', 'ios_saf')} {n}" for name, n in OLDEST_BROWSERS.items()
    ]
    source = stylesheet.read_text(encoding="utf-8")
    return lightningcss.process_stylesheet(source, filename=stylesheet.name, browsers_list=browsers)


def without_comments(script: Path) -> str:
    """Or indentation. Lines keep their numbers, for error reports."""
    source = script.read_text(encoding="utf-8")
    return _START_OF_A_LINE.sub(lambda blank: "\n" * blank[0].count("\n"), source)


_START_OF_A_LINE = re.compile(r"^ *(/\*\*(?s:.*?)\*/|// .*)?", re.MULTILINE)
_REWRITERS = {".css": for_the_oldest_browsers, ".js": without_comments}


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed once collected. Until then the plain files do, so no page fails."""

    def stored_name(self, name: str) -> Any:
        return self.hashed_files.get(self.hash_key(name), name)

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        for name, (storage, path) in paths.items():
            own = HERE / "static" / name
            if own.suffix in _REWRITERS and own.exists() and not dry_run:
                self.delete(name)
                rewritten = _REWRITERS[own.suffix](Path(storage.path(path)))
                self.save(name, ContentFile(rewritten.encode()))
                paths[name] = (self, name)
        return super().post_process(paths, dry_run=dry_run, **options)
