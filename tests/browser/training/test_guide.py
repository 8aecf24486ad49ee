from playwright.sync_api import expect

from minewise.training.course import LESSONS


def test_the_guide_leads_into_the_course(desktop, server):
    desktop.page.goto(f"{server.url}/guide")
    paths = desktop.page.locator("[href^='/train#course/']").evaluate_all("(all) => all.map((a) => a.hash)")
    assert {"rules", "chord"} < {path.removeprefix("#course/") for path in paths} <= set(LESSONS)
    desktop.page.get_by_role("link", name="All mines").click()
    expect(desktop.page.locator(".drill h1")).to_have_text("All mines")
