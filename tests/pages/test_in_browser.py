"""The pages in headless Chromium."""

import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.select import Select

from service.pages.report import standalone_report
from tests.pages.samples import NAMES, distances, matrices, triplets
from tests.support.client import Client
from tests.support.processes import serving, wait_until

MARKUP = [
    "<b>x</b>",
    "</script>",
    "<a href=//a.test>y",
    "<img src=x>",
    "<!--<script>",
    "&lt;i&gt;&nbsp;",
    "%{x} $a$ {{7}}",
    "a<br>\"b'",
]
MAP = "document.querySelector('#map .plot')"


def write_csv(file, rows):
    with file.open("w", newline="", encoding="utf-8") as text:
        csv.writer(text).writerows(rows)
    return str(file)


def open_report(browser, service, job):
    browser.get(f"{service.url}/v1/jobs/{job['id']}/report")


def finding(browser, analysis):
    text = browser.one(f"#analysis-{analysis} :is(.finding > p, .problem)").text
    assert not browser.all(".problem"), text
    browser.drawn()
    return text


def visible(texts):
    """Without the joiner that hides entities from Plotly."""
    return {text.replace("\u2060", "") for text in texts}


def hover(browser, point):
    """The first line that appears with the pointer over this point of the map."""
    script = f"""
        const [axes, [x, y]] = [{MAP}._fullLayout, arguments[0]];
        const across = axes.xaxis.l2p(x) - axes.xaxis._length / 2;
        return [across, axes.yaxis.l2p(y) - axes.yaxis._length / 2].map(Math.round);"""
    offset = browser.execute_script(script, point)
    area = browser.one("#map .nsewdrag")
    ActionChains(browser, duration=0).move_to_element_with_offset(area, *offset).perform()
    return wait_until(lambda: browser.texts("#map .hovertext .line"))[0]


def test_from_a_file_to_an_analysis_with_api_keys_on(browser, tmp_path):
    rows = [[NAMES[item] for item in row] for row in triplets()["triplets"]]
    file = write_csv(tmp_path / "answers.csv", [["anchor", "near", "far"], *rows])
    with serving(api_keys="secret,other") as service:
        browser.get(service.url.replace("//", "//reader:secret@"))
        browser.one("#file").send_keys(file)
        Select(browser.one("[name=method]")).select_by_value("gnmds")
        browser.press("#submit")
        browser.drawn()
        assert set(browser.texts("#map .textpoint")) == set(NAMES)
        assert browser.one("#subtitle").text.startswith("answers.csv · Generalized")
        browser.press("[data-analysis=cross_validation]")
        assert "randomised control" in finding(browser, "cross_validation")
        wait_until(lambda: "Control" in browser.texts("#analysis-cross_validation .legendtext"))
        path = browser.current_url.removeprefix(service.url)
        browser.get(service.url)
        browser.one("#recent a")
        assert browser.texts("#recent td:nth-child(2)") == ["Cross-validation", "gnmds"]
        assert browser.errors() == []
        hosts = {url.split("/")[2].rpartition("@")[2] for url in browser.requests()}
        assert hosts == {service.url.removeprefix("http://")}
        assert Client(service.url).get(path).status_code == 401
        assert Client(service.url, "other").get(path).status_code == 404


def test_what_a_refusal_asks_for_is_settled_on_the_page(browser, service, tmp_path):
    names, alike = ["Zoë", *NAMES[1:5]], 10 - distances(5)
    alike[0, 1] += 1
    lines = [["", *names], *([name, *row] for name, row in zip(names, alike, strict=True))]
    file = tmp_path / "matrix.csv"
    file.write_bytes("\n".join(",".join(map(str, line)) for line in lines).encode("cp1252"))
    browser.get(service.url)
    browser.one("#file").send_keys(str(file))
    answers = {"charset": "windows-1252", "kind": "similarities", "symmetrize": "mean"}
    for name, value in answers.items():
        browser.press("#submit")
        browser.one(f".problem [name={name}]").send_keys(value)
    browser.press("#submit")
    browser.drawn()
    assert set(browser.texts("#map .textpoint")) == set(names)


def test_an_error_names_its_row_and_a_new_file_starts_afresh(browser, service, tmp_path):
    rows = [["anchor", "left", "right", "chosen"], list("abcb"), [*"abc", "<b>x</b>"]]
    browser.get(service.url)
    browser.one("#file").send_keys(write_csv(tmp_path / "<i>.csv", rows))
    browser.execute_script("document.querySelector('[name=kind]').value = 'choices'")
    browser.press("#submit")
    message = browser.one(".problem").text
    assert "line 3" in message.lower()
    assert "<b>x</b>" in message
    assert browser.one("#file-name").text == "<i>.csv"
    browser.press("[data-example='meadows.csv']")
    browser.drawn()
    assert "Bray-Curtis" in browser.one("#methods").text


def test_markup_stays_text_everywhere(browser, service, tmp_path):
    job = service.run({"data": matrices(MARKUP) | {"subjects": MARKUP[:5]}})
    open_report(browser, service, job)
    browser.drawn()
    assert visible(browser.texts("#map .textpoint")) == set(MARKUP)
    assert hover(browser, job["result"]["coordinates"][0]) == MARKUP[0]
    wait_until(lambda: set(MARKUP) <= visible(browser.texts("#charts .ytick")))

    rows = [[label, at, MARKUP[at % 3]] for at, label in enumerate(MARKUP)]
    file = write_csv(tmp_path / "properties.csv", [["item", "<i>n</i>", "<u>g</u>"], *rows])
    browser.one("#properties").send_keys(file)
    finding(browser, "properties")
    colour = Select(browser.one("[name=colourBy]"))
    colour.select_by_visible_text("Colour: <i>n</i>")
    browser.drawn()
    assert browser.texts("#map .cbtitle") == ["<i>n</i>"]
    colour.select_by_visible_text("Colour: <u>g</u>")
    browser.drawn()
    assert set(browser.texts("#map .legendtext")) == set(MARKUP[:3])

    drawing = ElementTree.fromstring(browser.download("#map [title$=SVG]", tmp_path / "svg"))
    assert {*MARKUP, "<i>n</i>"} <= visible(drawing.itertext())
    assert browser.download("#map [title$=PNG]", tmp_path / "png").startswith(b"\x89PNG")
    assert browser.all("main :is(b, i, u, img, script), svg a") == []
    assert browser.errors() == []


def test_the_map_has_equal_scales_true_regions_and_local_pictures(browser, service, tmp_path):
    job = service.run({"data": matrices()})
    regions = service.result({"replicates": 20}, f"/v1/jobs/{job['id']}/bootstrap")
    open_report(browser, service, job)
    assert "20 bootstrap resamples of the subjects" in finding(browser, "bootstrap")
    script = f"return [{MAP}._fullLayout.xaxis._m, {MAP}._fullLayout.yaxis._m, {MAP}.data[0]]"
    across, up, outlines = browser.execute_script(script)
    assert across == pytest.approx(-up, rel=1e-3)
    first = np.array([outlines["x"], outlines["y"]]).T[: outlines["x"].index(None)].astype(float)
    offsets = first - regions["coordinates"][0]
    squares = (offsets @ np.linalg.inv(regions["covariances"][0]) * offsets).sum(axis=1)
    assert squares == pytest.approx(regions["plane_radius"] ** 2)

    browser.requests()
    picture = tmp_path / "Item C.svg"
    picture.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    browser.one("[name=pictures]").send_keys(str(picture))
    browser.one("#map image")
    place = browser.execute_script(f"const [{{x, y}}] = {MAP}.layout.images; return [x, y]")
    assert place == pytest.approx(job["result"]["coordinates"][2])
    assert browser.requests() == []
    assert browser.errors() == []


def test_every_analysis_has_a_report_of_its_own(browser, service):
    options = {"dimensions": 2, "lambda": 1}
    job = service.run({"method": "gnmds", "data": triplets(), "options": options})
    newcomer = {"triplets": [["new", near, NAMES[0]] for near in NAMES[1:]]}
    for name, body, words in (
        ("score", {}, "violates"),
        ("scree", {"max_dimensions": 3}, "held-out"),
        ("stability", {}, "mattered most"),
        ("permutation", {"replicates": 19}, "is better than chance"),
        ("align", {"job": job["id"]}, "leaves 0.0%"),
        ("place", {"data": newcomer}, "1 new among 10"),
        ("suggest", {"count": 3}, "3 questions"),
        ("extend", {"data": newcomer}, "We mapped 11 items"),
    ):
        open_report(browser, service, service.run(body, f"/v1/jobs/{job['id']}/{name}"))
        assert words in browser.one("main").text
        wait_until(lambda: not browser.all(".plot:not(:has(svg))"))
        assert browser.errors() == []


def test_a_report_waits_for_its_job_and_can_cancel_it(browser, service):
    table = np.random.default_rng(0).normal(size=(100, 20)).tolist()
    parent = service.run({"data": {"table": table, "distance": "euclidean"}})
    endless = service.start({"replicates": 100_000}, f"/v1/jobs/{parent['id']}/permutation")
    try:
        open_report(browser, service, {"id": endless})
        browser.press("#waiting button:not([hidden])")
        assert "was canceled" in browser.one(".warning").text
    finally:
        service.delete(f"/v1/jobs/{endless}")


def test_one_file_holds_the_whole_report(browser, service, tmp_path):
    job = service.run({"data": matrices(MARKUP), "options": {"dimensions": 3}})
    file = tmp_path / "report.html"
    file.write_text(standalone_report(job["result"]), encoding="utf-8")
    browser.get(file.as_uri())
    browser.drawn()
    table = browser.download("[download='coordinates.csv']", tmp_path / "csv")
    assert table == service.get(f"/v1/jobs/{job['id']}/coordinates.csv").content
    browser.press("[name=space]")
    browser.drawn()
    assert browser.all("#map canvas")
    wait_until(lambda: visible(browser.texts("#map .annotation-text")) == set(MARKUP))
    assert browser.all("[data-analysis]") == []
    assert browser.requests() == [file.as_uri()]
    assert browser.errors() == []


def test_each_of_fifty_thousand_points_can_be_found(browser, service, tmp_path):
    points = np.random.default_rng(0).normal(size=(50_000, 2))
    points[123] = 6
    large = {
        "labels": [*range(50_000)],
        "coordinates": points.tolist(),
        "item_misfit": [0] * 50_000,
    }
    file = tmp_path / "report.html"
    result = service.result({"method": "classical", "data": matrices()}) | large
    file.write_text(standalone_report(result), encoding="utf-8")
    browser.get(file.as_uri())
    browser.drawn()
    assert len(browser.all("#map .point")) < 100
    assert hover(browser, [6, 6]) == "123"
    browser.one("[type=search]").send_keys("49999")
    browser.drawn()
    assert "49999" in browser.texts("#map .textpoint")
    assert browser.errors() == []
