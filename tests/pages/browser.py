"""Headless Chromium, and what it saw go wrong."""

import json
import os
import shutil

from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.support.processes import wait_until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
FLAGS = (
    "--headless",
    "--window-size=1300,950",
    "--hide-scrollbars",
    # WebGL without a graphics card, for the 3-D map.
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


class Browser(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in FLAGS + (("--no-sandbox",) if os.geteuid() == 0 else ()):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        super().__init__(options, webdriver.ChromeService(DRIVER))

    def all(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        """The first match, once there is one."""
        return wait_until(lambda: self.all(selector))[0]

    def press(self, selector):
        """Click from a script: a pointer misses its target while the page scrolls."""
        self.execute_script("arguments[0].click()", self.one(selector))

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((n) => n.textContent)"
        return self.execute_script(script, selector)

    def drawn(self):
        """Wait until there is a map, and every map is up to date."""
        wait_until(lambda: self.all(".map") and not self.all(".map:not([aria-busy=false])"))

    def errors(self):
        """In the console since the last call, violations of the policy included."""
        return [entry["message"] for entry in self.get_log("browser") if entry["level"] == "SEVERE"]

    def requests(self):
        """The addresses asked for since the last call, other than the page's own data."""
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        sent = [event for event in events if event["method"] == "Network.requestWillBeSent"]
        urls = [event["params"]["request"]["url"] for event in sent]
        return [url for url in urls if not url.startswith(("data:", "blob:"))]

    def download(self, selector, folder):
        """The bytes that a click saves, into an empty folder."""
        folder.mkdir()
        behaviour = {"behavior": "allow", "downloadPath": str(folder)}
        self.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        self.press(selector)
        endings = (".svg", ".png", ".csv")
        saved = wait_until(lambda: [file for file in folder.iterdir() if file.suffix in endings])
        return saved[0].read_bytes()
