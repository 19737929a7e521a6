"""Where a long command will write. A path that cannot be written is refused before the work."""

import os
from pathlib import Path
from typing import Any

import click


class _Output(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # No shell expands `--out=~/models`.
        path = Path(value).expanduser()
        folder = next(filter(Path.exists, path.absolute().parents), path)
        if not (path.is_dir() or (folder.is_dir() and os.access(folder, os.W_OK))):
            self.fail(f"{folder} is not a folder that can be written to.", param, ctx)
        return super().convert(path, param, ctx)


OUTPUT_FILE = _Output(dir_okay=False, writable=True, path_type=Path)
OUTPUT_FOLDER = _Output(file_okay=False, writable=True, path_type=Path)
