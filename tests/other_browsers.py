"""The page in Firefox and in WebKitGTK, which take their input by WebDriver's own actions."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from browser import Page
from screens import virtual_display


class MousePage(Page):
    touch = False

    def stroke(self, *points):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=0)
        mouse = actions.pointer_action.move_to_location(*map(round, points[0])).pointer_down()
        for point in points[1:]:
            mouse.move_to_location(*map(round, point))
        mouse.pointer_up()
        actions.perform()


@contextmanager
def firefox():
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not (program and shutil.which("geckodriver")):
        pytest.skip("needs Firefox and geckodriver")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        yield MousePage(driver)


@contextmanager
def webkit():
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver")):
        pytest.skip("needs WebKitGTK's driver")
    from selenium import webdriver

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    with virtual_display() as window:
        environment = os.environ | window.environment
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield MousePage(driver)
