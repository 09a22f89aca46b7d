import pytest

from tests.pages.browser import CHROMIUM, DRIVER, Browser


@pytest.fixture(scope="module")
def chromium():
    if not (CHROMIUM and DRIVER):
        pytest.skip("chromium and chromedriver are not on PATH")
    with Browser() as started:
        yield started


@pytest.fixture
def browser(chromium):
    """On a blank page, with its logs empty."""
    chromium.get("about:blank")
    chromium.errors()
    chromium.requests()
    return chromium
