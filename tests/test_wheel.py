import os
import subprocess
import sys
import zipfile

from rig.scorer import local_environment

PROGRAM = """
import pathlib, sys, wikicaveat
from wikicaveat.settings import Settings
from wikicaveat.web.app import Runtime, create_app
assert wikicaveat.__file__.startswith(sys.argv[1])
api = create_app(Runtime(Settings(home=pathlib.Path("home"), offline=True))).test_client()
for path in ("/", "/wikicaveat.js", "/extension/chrome.zip", "/extension/firefox.zip",
             "/static/site.css", "/api/v1/messages?lang=de", "/domain?host=bbc.co.uk"):
    assert api.get(path).status_code == 200, path
assert api.post("/api/v1/sources", json={"urls": ["rt.com"]}).json["results"][0]["flagged"]
"""


def test_the_wheel_holds_all_that_is_served(pytestconfig, tmp_path, wiki):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "-d", tmp_path]
    subprocess.run(build, cwd=pytestconfig.rootpath, check=True)
    unpacked = tmp_path / "unpacked"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(unpacked)
    env = os.environ | local_environment(wiki, tmp_path / "home") | {"PYTHONPATH": str(unpacked)}

    def run(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=env)

    run("-c", PROGRAM, unpacked)
    wiki.edit("Wheel page", "Text.")
    assert b'"stage":"stacked"' in run("-m", "wikicaveat", "score", "Wheel page", "--json")
