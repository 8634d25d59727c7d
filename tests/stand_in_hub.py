"""As much of the Hugging Face Hub's HTTP API as publishing and downloading use, on loopback.

It asks for every file inline, so the real hub's large-file storage is not covered.
"""

import base64
import hashlib
import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlparse

COMMIT = "1" * 40
TOKEN = "hf_stand_in"


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, body, status=200, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def do_POST(self):
        body, repos = self.rfile.read(int(self.headers["Content-Length"])), self.server.repos
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.reply({"error": "Invalid credentials"}, 401)
        if self.path == "/api/validate-yaml":
            return self.reply({})
        if self.path == "/api/repos/create":
            settings = json.loads(body)
            name = f"{settings['organization']}/{settings['name']}"
            status = 409 if name in repos else 200
            repos.setdefault(name, {"settings": settings, "files": {}})
            return self.reply({"url": f"{self.server.address}/{'spaces/' * ('sdk' in settings)}{name}"}, status)
        name, verb = re.match(r"/api/\w+/([^/]+/[^/]+)/(\w+)", self.path).groups()
        if verb == "preupload":
            files = json.loads(body)["files"]
            return self.reply(
                {"files": [{"path": file["path"], "uploadMode": "regular", "shouldIgnore": False} for file in files]}
            )
        if verb == "hardware":
            repos[name]["hardware"] = json.loads(body)["flavor"]
            return self.reply({"stage": "BUILDING", "hardware": {}})
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                repos[name]["files"][line["value"]["path"]] = base64.b64decode(line["value"]["content"])
        return self.reply({"commitUrl": f"{self.server.address}/{name}/commit/{COMMIT}", "commitOid": COMMIT})

    def do_GET(self):
        name, rest = re.match(r"(?:/api/\w+)?/([^/]+/[^/]+)(.*)", unquote(urlparse(self.path).path)).groups()
        if name not in self.server.repos:
            return self.reply({"error": "Repository not found"}, 404, X_Error_Code="RepoNotFound")
        repo = self.server.repos[name]
        digests = {path: hashlib.sha1(data).hexdigest() for path, data in repo["files"].items()}
        if rest.startswith("/resolve/"):
            path = rest.split("/", 3)[3]
            return self.reply(repo["files"][path], ETag=digests[path], X_Repo_Commit=COMMIT)
        if rest.startswith("/tree/"):
            return self.reply(
                [
                    {"type": "file", "path": path, "size": len(data), "oid": digests[path]}
                    for path, data in repo["files"].items()
                ]
            )
        return self.reply({"id": name, "sha": COMMIT, "private": repo["settings"].get("visibility") == "private"})

    do_HEAD = do_GET


@contextmanager
def stand_in_hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.repos, server.address = {}, f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
