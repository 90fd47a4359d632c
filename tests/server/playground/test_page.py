"""The playground and `/docs` in a real browser, which may reach nothing but the server."""

import json
import os
import shutil
import subprocess

import pytest

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
KEY = "sesame"
MARKUP = "<img/src=x/onerror=alert(1)><b>it's</b>"
CONLLU = "1\t_\tdog\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_\n2\t_\tbark\tVERB\t_\t_\t0\troot\t_\t_\n"


@pytest.fixture(scope="module")
def locked(start_module_server):
    return start_module_server("--api-key", KEY, "--path-prefix", "/nlg", "--time-limit-ms", 10_000)


@pytest.fixture(scope="module")
def playwright():
    if BROWSER is None:
        pytest.skip("needs Chromium or Chrome on PATH")
    module = pytest.importorskip("playwright.sync_api")
    module.expect.set_options(timeout=60_000)
    return module


@pytest.fixture(scope="module")
def browser(playwright):
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def expect(playwright):
    return playwright.expect


@pytest.fixture
def page(browser, locked):
    origin = f"http://127.0.0.1:{locked.port}"
    faults = []
    with browser.new_context(base_url=origin, permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(60_000)
        context.route(
            lambda url: not url.startswith(origin + "/"),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        yield page
    assert faults == []


@pytest.fixture
def playground(page, expect):
    page.goto("/")
    expect(page.get_by_role("alert")).to_have_text("Enter the API key to begin.")
    page.fill("#key", KEY)
    expect(page.locator("#sentence")).to_contain_text("Your flight will leave")
    return page


def test_each_example_is_one_click_away(playground, expect):
    for name, text in {
        "Question": "Would you like an aisle seat?",
        "Agreement": "3 flights have been delayed.",
        "JSON with a constraint": "Today the dogs barked",
        "CoNLL-U": "The children ate an apple.",
        "Negation": "I did not find your booking.",
    }.items():
        playground.get_by_role("button", name=name).click()
        expect(playground.locator("#sentence")).to_have_text(text)
    playground.select_option("#contractions", "always")
    expect(playground.locator("#sentence")).to_have_text("I didn't find your booking.")


def test_typing_shows_arcs_alternatives_warnings_and_times(playground, expect):
    playground.fill("#tree", "[root leave [nsubj we] [dobj it]")
    expect(playground.get_by_role("alert")).to_contain_text("1 more ] needed")
    expect(playground.locator("#copy")).to_be_disabled()
    playground.locator("#tree").press("]")
    expect(playground.locator("#arcs .word")).to_have_text(["We", "leave", "it"])
    assert sorted(playground.locator("#arcs .label").all_text_contents()) == ["nsubj", "obj", "root"]
    expect(playground.locator("#warnings")).to_contain_text('"dobj" is now obj')
    expect(playground.locator("#alternatives .name")).to_have_count(3)
    expect(playground.locator("#stages")).to_contain_text("words")
    expect(playground.get_by_role("alert")).to_be_hidden()


def test_markup_stays_text_and_the_copied_command_works(playground, expect):
    playground.fill("#tree", f"[root a [{MARKUP} b]]")
    expect(playground.get_by_role("alert")).to_contain_text(MARKUP)
    playground.fill("#tree", f"[root see [nsubj I] [obj {MARKUP} Number=<i>]]")
    expect(playground.locator("#sentence")).to_have_text(f"I see {MARKUP}")
    for part in ("#arcs", "#alternatives"):
        expect(playground.locator(part)).to_contain_text(MARKUP)
    expect(playground.locator("#warnings")).to_contain_text("<i>")
    expect(playground.locator("main img, main b, main i")).to_have_count(0)

    playground.click("#copy")
    expect(playground.locator("#copy")).to_have_text("Copied")
    command = playground.evaluate("navigator.clipboard.readText()")
    assert KEY not in command
    environment = os.environ | {"TREEORDER_API_KEY": KEY, "no_proxy": "127.0.0.1"}
    answer = subprocess.run(["sh", "-c", command], env=environment, capture_output=True, check=True).stdout
    assert json.loads(answer)["text"] == f"I see {MARKUP}"


def test_the_api_reference_loads(page, expect):
    page.goto("/docs")
    expect(page.get_by_text("Fill one of the server's templates")).to_be_visible()
    expect(page.get_by_role("button", name="Authorize").first).to_be_visible()


def test_both_pages_stay_behind_a_path_prefix(page, expect, locked):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/nlg")
    page.locator("#key").fill(KEY)
    page.locator("#key").press("Enter")
    expect(page.locator("#sentence")).not_to_be_empty()
    page.get_by_role("link", name="API reference").click()
    page.get_by_text("The process is alive").click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/healthz") as tried:
        page.get_by_role("button", name="Execute").click()
    assert tried.value.status == 200
    own = f"http://127.0.0.1:{locked.port}/nlg"
    assert [url for url in asked if url.startswith("http") and not url.startswith(own)] == []


def test_the_page_is_open_but_its_work_needs_the_key(locked):
    assert "default-src 'self'" in locked.get("/").headers["content-security-policy"]
    assert locked.get("/playground/assets/playground.js").status == 200
    assert locked.post("/playground/read", {"text": "[root a]"}).error == (401, "unauthorized")


def test_the_first_tree_is_read(server):
    read = server.post("/playground/read", {"text": f"{CONLLU}\n{CONLLU}"}).json
    assert read["arcs"] == [{"id": 2, "head": 0, "deprel": "root"}, {"id": 1, "head": 2, "deprel": "nsubj"}]
    assert read["more"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "an object with text"),
        ("# only a comment", "no tree"),
        ("The dogs bark.", "a tree in brackets"),
        (CONLLU.replace("nsubj", "subj"), 'line 1: token 1: "subj"'),
        ('{"tokens": [', "cannot read the JSON"),
        ("[" * 200_001, "paste one tree"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_that_is_no_tree_is_explained(server, text, words):
    assert words in server.post("/playground/read", {"text": text}).json["error"]["message"]
