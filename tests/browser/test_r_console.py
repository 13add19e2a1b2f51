"""The editor and R on their own, with no Streamlit: on plain http, and under a prefix."""

import pytest
import requests
from playwright.sync_api import expect

from benchmarks.serving import oddsmith_server
from oddsmith.basics.limits import MAX_R_OUTPUT, MAX_R_PLOTS
from oddsmith.basics.settings import Settings
from oddsmith.datasets.catalog import catalog
from oddsmith.r.cache import Cache
from oddsmith.r.installing import install
from oddsmith.tables.collation import collation_key
from oddsmith.ui.r.serving import modules_address
from tests.browser.coding import (
    PATIENCE_MS,
    finished,
    installed_r,
    on_plain_http,
    run,
    start,
    stop,
)
from tests.browser.driving import own_code
from tests.r.mirror import built_package, mirror, write_repository

pytestmark = [pytest.mark.browser, pytest.mark.r]
RATS = catalog()["rats"].path
MODEL = "model <- lm(rats ~ distance, data)"
MOUNT = """async ([modules, csv]) => {
  const r = await import(modules + 'console.js')
  const files = [{ names: ['rats.csv'], key: 'rats', read: () => csv }]
  const holder = document.body.appendChild(document.createElement('div'))
  window.mount = (earlier, parts) => {
    holder.replaceChildren()
    const session = { files, setup: 'data <- read.csv("rats.csv")', earlier }
    if (parts) r.scriptTester(holder)({ parts, session: { ...session, setup: '' } })
    else window.shown = r.codeConsole(holder, { session })
  }
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its ggplot2 is a tiny package of ours, which needs another."""
    folder, installed = tmp_path_factory.mktemp("r"), installed_r()
    cache = Cache(folder / "cache")
    cache.root.mkdir()
    cache.webr.symlink_to(installed.webr)
    cache.editor.symlink_to(installed.editor)
    packages = {
        "scales": built_package(folder, "scales", "twice <- function(x) 2 * x", is_image=False),
        "ggplot2": built_package(folder, "ggplot2", "ggplot <- function(x) twice(x)", "scales"),
    }
    write_repository(folder / "mirror", packages)
    with mirror(folder / "mirror") as source:
        install(cache, Settings(r_source="none", r_packages=source.url), print)
    with oddsmith_server(
        "--prefix", "class", environment={"ODDSMITH_CACHE": str(cache.root)}
    ) as app:
        yield app
        assert "Traceback" not in app.log, app.log


@pytest.fixture(scope="module")
def shared_page(server, browser):
    with on_plain_http(browser) as classroom:
        page = classroom.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.asked = []
        page.context.on("request", lambda request: page.asked.append(request.url))
        page.goto(f"http://class.test:{server.port}/class/_stcore/health")
        assert not page.evaluate("isSecureContext")
        page.evaluate(MOUNT, [f"/class/{modules_address()}", RATS.read_text()])
        yield page


def mount(page, *earlier):
    page.evaluate("earlier => mount(earlier)", list(earlier))
    page.locator(".cm-content").wait_for()
    return page


@pytest.fixture
def page(shared_page):
    return mount(shared_page, MODEL)


def test_output_warnings_and_plots_appear_and_are_only_text(page, run_r, tmp_path):
    code = 'cat(round(coef(model), 6), "<img src=x>")'
    desktop = run_r(f'data <- read.csv("{RATS.as_posix()}"); {MODEL}; {code}', tmp_path)
    assert run(page, code) == desktop
    assert page.locator("[data-r-output] img").count() == 0
    said = run(page, "hist(data$distance)\nplot(rats ~ distance, data); abline(model)\nlog(-1)")
    assert "NaNs produced" in said
    expect(page.get_by_role("img", name="drawn by the code")).to_have_count(2)
    has_ink = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(v => v < 50)"
    assert page.locator("canvas").first.evaluate(has_ink)


def test_text_sorts_as_on_an_english_desktop(page, run_r, tmp_path):
    words = [
        "Loyal Customer",
        "disloyal Customer",
        "Eco Plus",
        "Eco",
        "eco",
        "éco",
        "_x",
        "10",
        "9",
    ]
    code = f"""x <- c({", ".join(f'"{word}"' for word in words)}, NA, "Eco")
    writeLines(levels(factor(x)))
    cat(order(x), order(x, decreasing = TRUE), rank(x), sort.list(x), "\\n")
    cat(sort(x, TRUE), names(table(x)), sort(x, method = "radix"), names(split(x, x)), "\\n")
    cat(order(x == "Eco", x, na.last = NA), names(sort(c(a = "B", b = "a"))), "\\n")
    cat(xtfrm(I(x[1:3])), "\\n")
    data$type <- rep(x[1:2], 50)
    cat(names(coef(glm(rats ~ type, binomial, data))), aggregate(rats ~ type, data, sum)$type)"""
    # The radix method takes only text whose encoding is known.
    code = code.replace("x <- c(", "x <- enc2utf8(c(").replace('NA, "Eco")', 'NA, "Eco"))')
    said = run(page, code)
    assert said == run_r(f'data <- read.csv("{RATS.as_posix()}")\n{code}', tmp_path).strip()
    assert said.splitlines()[: len(words)] == sorted(words, key=collation_key)


ADVICE = {
    "hsit(data$distance)": "no function hsit; did you mean hist?",
    "Mean(1)": "did you mean mean?",
    "summary(modle)": "nothing called modle; did you mean model?",
    "lm(rats ~ Distance, data)": "did you mean distance?",
    "hist(distance)": "data$distance",
    "1\nhist(data$distnace)": "line 2. data has no column distnace; did you mean distance?",
    "mean(data$miles)": "names(data) lists its columns",
    'data[, "Rats"]': "did you mean rats?",
    'read.csv("rat.csv")': "did you mean rats.csv?",
    'read.csv("C:/Users/me/rats.csv")': "did you mean rats.csv?",
    "hist(data$distance": "never closed",
    "x <- “yes”": "curly quotes",
    "> 1 + 1": "prompt",
    "glm(distance ~ rats, binomial, data)": "0s and 1s",
    "ggplot(data)": "Put library(ggplot2) above it",
    "library(ggplot)": "did you mean ggplot2?",
    "library(dplyr)": "oddsmith install-r dplyr",
    "dplyr::filter(data)": "oddsmith install-r dplyr",
    'install.packages("dplyr")': "oddsmith install-r dplyr",
    'readline("Name?")': '[1] ""',
    'menu(c("a", "b"))': "cannot stop to ask",
    "q()": "no need to quit",
    "browser()": "cannot pause",
    "View(data)": "first 20 of 100 rows",
    'setwd("C:/Users/me")': "Delete the setwd() line",
    "rm(list = ls()); nrow(data$rats)": "rm() removed data",
    "read.csv(file.choose())": "already loaded",
    "?hist": "Histograms",
    "x <- numeric(3e8)": "more memory",
    "f <- function() f(); f()": "keeps calling itself",
    "x <- 1": "printed nothing",
}


@pytest.mark.parametrize("code", ADVICE)
def test_a_common_slip_gets_a_plain_sentence(page, code):
    assert ADVICE[code] in run(page, code)


def test_a_run_leaves_nothing_for_the_next(page):
    look = 'list(ls(), search(), pi, dim(read.csv("rats.csv")), dir(), getwd(), RNGkind())'
    before = run(page, look)
    run(
        page,
        'attach(data); library(splines); options(digits = 3); rm(model); x <- 1; RNGkind("Wich")\n'
        'write.csv(1, "rats.csv"); write.csv(1, "new.csv"); dir.create("d"); setwd("d"); sink("o")',
    )
    assert run(page, look) == before


def test_earlier_code_sets_the_start_whatever_was_visited_first(page):
    earlier = ["set.seed(123); attach(data); library(splines)", 'write.csv(7, "a.csv"); x <- 1']
    code = 'x <- x + 1; cat(x, sample(100, 3), length(rats), read.csv("a.csv")$x, is.function(bs))'
    # These are the first three of the handout's own draw.
    assert run(mount(page, *earlier), code) == run(page) == "2 31 79 51 100 7 TRUE"
    assert "nothing called x" in run(mount(page, earlier[0]), "x")
    assert run(mount(page, *earlier), code) == "2 31 79 51 100 7 TRUE"


def test_earlier_code_that_fails_or_clears_everything_spoils_nothing(page):
    mount(page, "a <- 1; hsit(); b <- 2", "c <- (", "rm(list = ls()); q()", "print('earlier')")
    assert run(page, "cat(a, b, nrow(data))") == "1 2 100"


def test_huge_output_is_cut_and_the_error_after_it_is_not(page):
    said = run(page, 'for (i in 1:9000) {print(i); warning("again")}\nstop("the end")')
    assert "the rest is cut" in said
    assert "the end" in said
    assert len(said) < 2.1 * MAX_R_OUTPUT
    assert "Only the first plots" in run(page, "for (i in 1:30) plot(i)")
    assert page.locator("canvas").count() == MAX_R_PLOTS


def test_an_endless_loop_is_stopped_and_is_left_out_of_later_steps(page):
    start(page, loop := 'repeat print("again")')
    expect(page.locator("[data-r-output]")).to_contain_text("the rest is cut", timeout=PATIENCE_MS)
    expect(stop(page)).to_contain_text("Stopped.")
    expect(own_code(page)).to_have_text(loop)
    said = run(mount(page, MODEL, loop, "x <- 5"), "cat(class(model), x)")
    assert said.startswith("lm 5")
    assert "did not finish" in said


def test_packages_come_from_our_server_with_what_they_need_and_only_when_needed(page):
    assert not [address for address in page.asked if address.endswith(".tgz")]
    assert run(page, "ggplot2::ggplot(21)") == "[1] 42"
    assert run(page, "library(ggplot2); ggplot(2)") == "[1] 4"
    assert "installed already" in run(page, 'install.packages("ggplot2")')
    assert "Put library(ggplot2) above it" in run(page, "ggplot(2)")
    assert run(mount(page, "require(ggplot2)"), "ggplot(3)") == "[1] 6"


def test_the_editor_completes_columns_closes_brackets_runs_and_lets_the_keyboard_out(page):
    run(page, "1")
    own_code(page).fill("")
    page.keyboard.type("length(data$di")
    expect(page.get_by_role("option")).to_have_text(["distancecolumn"])
    page.keyboard.press("Tab")
    expect(own_code(page)).to_have_text("length(data$distance)")
    page.keyboard.press("Control+Enter")
    expect(finished(page)).to_have_text("[1] 100")
    page.keyboard.type(") + 1 # a note")
    expect(page.locator(".tok-comment")).to_have_text("# a note")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Run")).to_be_focused()


def test_a_script_is_tested_in_a_clean_r_up_to_its_first_fault(page):
    def outcome(*parts):
        page.evaluate("parts => mount([], parts)", [list(part) for part in parts])
        start(page, None, "Test my script")
        return page.locator("[data-r-test]").inner_text()

    run(page, "left_over <- 1")
    setup = "the set-up", 'd <- read.csv("rats.csv")'
    assert "start to finish" in outcome(setup, ("Q1", "x <- nrow(d)"), ("Q2", "x + 1"))
    assert "stops at Q2" in outcome(setup, ("Q1", "1"), ("Q2", "left_over"), ("Q3", "model"))
    expect(page.locator("[data-r-output]")).to_contain_text("nothing called left_over")
    assert "stops at Q1" in outcome(setup, ("Q1", "View(d)"))


def test_r_can_reach_its_own_files_and_nothing_else(page, server, tmp_path):
    upload = f"/class/_oddsmith/files/{'a' * 32}"
    requests.put(server.url + upload, b"private", timeout=60).raise_for_status()
    home = f"http://class.test:{server.port}"

    def in_worker(script):
        return run(page, f'cat(webr::eval_js(r"---(try {{ {script} }} catch {{ "refused" }})---"))')

    def fetched(address):
        return in_worker(
            f"x = new XMLHttpRequest(); x.open('GET', '{address}', false); x.send(); x.status"
        )

    assert fetched(f"{home}/class/_oddsmith/r/status") == "200"
    assert fetched(home + upload) == fetched(f"{home}/class/_oddsmith/r/../files/a") == "refused"
    ways = "[self.indexedDB, self.caches, self.Worker, self.BroadcastChannel, navigator.storage]"
    assert in_worker(f"{ways}.filter(Boolean).length") == "0"
    with mirror(tmp_path) as other:
        address = f"{other.url}/class/_oddsmith/r/status"
        socket = address.replace("http", "ws")
        assert fetched(address) == in_worker(f"importScripts('{address}')") == "refused"
        assert "cannot reach the internet" in run(page, f'read.csv("{address}")')
        for script in (
            f"fetch('{address}', {{mode: 'no-cors'}})",
            f"import('{address}')",
            f"new FontFace('a', 'url({address})').load()",
            f"new WebSocket('{socket}')",
            f"new EventSource('{address}')",
        ):
            in_worker(f"Promise.resolve({script}).catch(() => 0); 1")
        # These go round the worker's own filter, and ask webR's code in the frame.
        for kind, url in (("proxyWebSocket", socket), ("proxyWorker", address)):
            asked = f"{{type: '{kind}', data: {{uuid: 'a', url: '{url}'}}}}"
            message = "n: 0, get type() { return this.n++ < 2 ? 'response' : 'system' }"
            in_worker(f"postMessage({{{message}, data: {asked}}}); 1")
        assert "cannot open web pages" in run(page, f'browseURL("{address}")')
        page.evaluate("address => fetch(address, { mode: 'no-cors' })", f"{other.url}/the-page-can")
        assert other.asked == ["/the-page-can"]
