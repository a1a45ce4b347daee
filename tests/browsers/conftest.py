"""Firefox and WebKit under Selenium, since Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support import needs


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needs.program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # It would call its maker's servers. The site under test is reached by its number.
    options.set_preference("network.dns.disabled", value=True)
    service = webdriver.FirefoxService(needs.program("geckodriver"))
    return webdriver.Firefox(options=options, service=service)


def start_webkit(display):
    """Without popovers, as Safari 16.4 is."""
    driver = needs.program("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser or needs.missing("WebKit's MiniBrowser"))
    options.add_argument("--automation")
    options.add_argument("--features=-PopoverAttribute")
    # With no graphics card, compositing only costs time.
    environment = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return webdriver.WebKitGTK(options=options, service=WebKitService(driver, env=environment))


@pytest.fixture(scope="module")
def other_browsers():
    command = [needs.program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with ExitStack() as running:
        screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        running.callback(screen.terminate)
        yield {
            "firefox": running.enter_context(start_firefox()),
            "webkit": running.enter_context(start_webkit(f":{screen.stdout.readline().strip()}")),
        }
