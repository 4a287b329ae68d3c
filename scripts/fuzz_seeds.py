"""fuzz_seeds.py FOLDER: writes each text of several lines in the readers' tests to a file there, as a seed."""

import hashlib
import re
import sys
from pathlib import Path

LITERAL = r'"((?:[^"\\\n]|\\.)*)"'

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for source in (Path(__file__).parents[1] / "tests" / "ingest").rglob("*.c"):
    for run in re.finditer(rf"(?:{LITERAL}\s*)+", source.read_text()):
        escaped = "".join(re.findall(LITERAL, run[0])).replace("\\?", "?")
        text = escaped.encode().decode("unicode_escape").encode("latin-1", "replace")
        if text.count(b"\n") >= 2 or len(text) > 150:
            (folder / hashlib.sha256(text).hexdigest()[:16]).write_bytes(text)
