"""Both pages in Firefox, and in WebKit, the engine of every iPad: pytest -m browser.

WebKit needs a display, so where there is none, run pytest under xvfb-run.
"""

import glob
import shutil

import pytest
from pages import PACKAGES, CarelessHost, serving
from tabs import report_on

from guess.compare import DEFAULT_TIMEOUT
from guess.compare.explaining import OUT_OF_MEMORY, timed_out

pytestmark = [
    pytest.mark.browser,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's, about itself
]


def on_path(*names):
    found = [shutil.which(name) for name in names if shutil.which(name)]
    assert found, f"{names[0]} is not on PATH"
    return found[0]


def firefox(webdriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = on_path("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # so that it reaches only 127.0.0.1
    return webdriver.Firefox(options, webdriver.FirefoxService(on_path("geckodriver")))


def webkit(webdriver):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0]
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(on_path("WebKitWebDriver")))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_round_with_a_reload(site, start, monkeypatch):
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    def wait_for(text):
        WebDriverWait(driver, 120).until(
            lambda _: text in driver.find_element("id", "scroller").text
        )

    def type_line(text):
        webdriver.ActionChains(driver).send_keys(text + webdriver.Keys.ENTER).perform()

    monkeypatch.setenv("SE_OFFLINE", "true")  # Selenium must not look for a driver of its own
    with serving(site, CarelessHost) as address, start(webdriver) as driver:
        driver.get(f"{address}/?mode=classic&seed=monday")
        wait_for("Easy")
        driver.find_element("xpath", "//button[contains(., 'Easy')]").click()
        type_line("50")
        wait_for("50 is too high")
        driver.refresh()
        wait_for("Carry on")
        driver.find_element("id", "carry-on").click()
        wait_for("50 is too high")
        type_line("34")
        wait_for("34 is correct!")
        type_line("r")
        wait_for("still possible")
        assert driver.execute_script("return localStorage.length") == 1


@pytest.mark.parametrize("start", [firefox, webkit])
def test_writing_a_strategy(site, start, monkeypatch):
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    def run(typed, wanted):
        driver.find_element("id", "code").clear()
        driver.find_element("id", "code").send_keys(typed.replace("\n", webdriver.Keys.ENTER))
        driver.find_element("id", "run").click()
        WebDriverWait(driver, 120).until(lambda _: wanted in driver.find_element("id", "news").text)

    monkeypatch.setenv("SE_OFFLINE", "true")
    with serving(site, CarelessHost) as address, start(webdriver) as driver:
        driver.get(f"{address}/strategy.html")
        run("import random\nrandom.randint = strategy = 5", "def strategy")
        run("import random\ndef strategy(a, b):\nreturn random.randint(a, b)", " 7.")
        run("x = []\nwhile True: x.append(bytes(10**6))\nstrategy = min", OUT_OF_MEMORY)
        run("def strategy(a, b):\nreturn strategy(a, b)", "RecursionError")
        run("def strategy(a, b):\nwhile True:\npass", "line 2: ")
        run("strategy = 10**10**10", timed_out(DEFAULT_TIMEOUT))
        back = webdriver.Keys.BACKSPACE
        run(f"def strategy(a, b):\n{back}return a", "IndentationError")
        run("def strategy(a, b):\nreturn (a + b) // 2", report_on(average=5.8)["score"])
        driver.execute_script((PACKAGES / "axe-core" / "axe.min.js").read_text("utf-8"))
        assert driver.execute_script("return axe.run().then((found) => found.violations)") == []
        driver.refresh()
        code = driver.find_element("id", "code").get_property("value")
        assert code == "def strategy(a, b):\n    return (a + b) // 2"


@pytest.mark.parametrize("start", [firefox, webkit])
def test_undo_does_not_bring_the_last_pupils_code_back(site, start, monkeypatch):
    from selenium import webdriver

    monkeypatch.setenv("SE_OFFLINE", "true")
    with serving(site, CarelessHost) as address, start(webdriver) as driver:
        driver.get(f"{address}/strategy.html")
        driver.find_element("id", "code").send_keys("# Ada" + webdriver.Keys.BACKSPACE)
        driver.execute_script("byId('clear').click()")
        driver.find_element("id", "code").send_keys(webdriver.Keys.CONTROL, "zz")
        assert "Ad" not in driver.find_element("id", "code").get_property("value")
