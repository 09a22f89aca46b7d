"""Headless Firefox over WebDriver BiDi, which needs no driver program."""

import json
from contextlib import closing, contextmanager

import websocket

from tests.support.processes import Process, wait_until

# Each starts a process, or spends longer on optimising than a test's page lives.
_UNNEEDED = (
    "fission.autostart",
    "dom.ipc.processPrelaunch.enabled",
    "browser.tabs.remote.separatePrivilegedContentProcess",
    "extensions.webextensions.remote",
    "network.process.enabled",
    "javascript.options.ion",
)


class Firefox:
    def __init__(self, connection):
        self.connection, self.errors = connection, []
        self.command("session.new", capabilities={})
        self.command("session.subscribe", events=["log.entryAdded"])
        self.context = self.command("browsingContext.create", type="tab")["context"]

    def answer(self, method, **parameters):
        self.connection.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        while (message := json.loads(self.connection.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        return message

    def command(self, method, **parameters):
        message = self.answer(method, **parameters)
        assert message["type"] == "success", message
        return message["result"]

    def get(self, url):
        self.command("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        """As BiDi describes the value. Empty if it fails, as it does between two pages."""
        where = {"target": {"context": self.context}, "awaitPromise": True, "userActivation": True}
        message = self.answer("script.evaluate", expression=expression, **where)
        return message.get("result", {}).get("result", {})

    def texts(self, selector):
        """Of the matches, once there are any."""
        script = f"[...document.querySelectorAll({json.dumps(selector)})].map((n) => n.textContent)"
        return [text["value"] for text in wait_until(lambda: self.evaluate(script).get("value"))]

    def press(self, selector):
        self.texts(selector)
        self.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def choose(self, selector, file):
        field = {"sharedId": self.evaluate(f"document.querySelector('{selector}')")["sharedId"]}
        self.command("input.setFiles", context=self.context, element=field, files=[file])


@contextmanager
def firefox(path, folder):
    """Its profile and its downloads go into `folder`."""
    preferences = {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    preferences |= dict.fromkeys(_UNNEEDED, False)
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (folder / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", 0]
    process = Process([path, *flags], folder / "firefox.log")
    try:
        address = process.expect(r"BiDi listening on (\S+)")[1] + "/session"
        direct = {"suppress_origin": True, "http_no_proxy": ["*"], "timeout": 60}
        with closing(websocket.create_connection(address, **direct)) as connection:
            yield Firefox(connection)
    finally:
        process.kill()
