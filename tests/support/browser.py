"""The Chromium to test in, and the screens that it stands for."""

from tests.support.programs import need

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TABLET = PHONE | {"viewport": {"width": 768, "height": 1024}}


def launch(playwright, *options):
    return playwright.chromium.launch(executable_path=need("chromium"), args=["--disable-quic", *options])
