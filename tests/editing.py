"""The real editor, as a process of its own on loopback, and a plain client for it."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

GENERATE_EDIT = str(Path(sys.executable).with_name("generate-edit"))


def main_line(state):
    """The ids of the start and of the main line's moves. The side lines' come after those."""
    return state["ids"][: min(map(int, state["study"]["parents"]), default=None)]


class Client:
    def __init__(self, link):
        self.link, self.parts = link, urlsplit(link)

    def send(self, path, body=None, **headers):
        """The status and the body of the answer. A body makes it a POST."""
        connection = HTTPConnection(self.parts.netloc, timeout=30)
        path = path if path.startswith("/") else self.parts.path + path
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read()
        finally:
            connection.close()

    def get(self, path="state"):
        return json.loads(self.send(path)[1])

    def change(self, action, state=None, at=-1, **fields):
        """The status and the JSON of the answer to a change, made as from a page in ``state``.

        ``at`` is the number of the main line's move that it is made to.
        """
        state = state or self.get()
        seen = {"node": main_line(state)[at], "gameVersion": state["gameVersion"]}
        status, body = self.send("change", json.dumps({"action": action, **seen, **fields}))
        return status, json.loads(body)

    def guest(self, player):
        return Client(self.get("links")[player])


class Editor(Client):
    def __init__(self, *arguments, cwd):
        line = [GENERATE_EDIT, "--no-browser", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        self.process = subprocess.Popen(line, cwd=cwd, text=True, **pipes)
        super().__init__(self.process.stdout.readline().strip())

    def stop(self):
        """What it had to complain of."""
        self.process.terminate()
        return self.process.communicate(timeout=30)[1]
