"""Firefox, driven through its own Marionette protocol on loopback, which needs no driver."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

STARTS_WITHIN = 60  # seconds


@contextmanager
def firefox(profile):
    """What comes back sends a WebDriver command, and gives its result."""
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not on the PATH")
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    line = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            with socket.create_connection(("127.0.0.1", port_of(profile)), 60) as connection:
                stream = connection.makefile("rb")
                receive(stream)

                def send(command, **parameters):
                    body = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                    connection.sendall(b"%d:%s" % (len(body), body))
                    _, _, error, result = receive(stream)
                    assert not error, error
                    return result

                send("NewSession")
                yield send
        finally:
            process.terminate()


def port_of(profile):
    deadline, path = time.monotonic() + STARTS_WITHIN, profile / "MarionetteActivePort"
    while not (path.exists() and path.read_text()):
        assert time.monotonic() < deadline, "Firefox did not start"
        time.sleep(0.1)
    return int(path.read_text())


def receive(stream):
    length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
    return json.loads(stream.read(int(length)))
