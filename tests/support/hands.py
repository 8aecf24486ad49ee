"""The gestures that a player can make on a board."""

from playwright.sync_api import expect


class Hands:
    """Each method is a gesture at a point of the window."""

    def __init__(self, player):
        self.player = player
        self.mouse, self.keyboard = player.page.mouse, player.page.keyboard
        self._devtools = player.page.context.new_cdp_session(player.page)

    def click(self, point):
        self.mouse.click(*point)

    def double(self, point):
        self.mouse.dblclick(*point)

    def right(self, point):
        self.mouse.click(*point, button="right")

    def middle(self, point):
        self.mouse.click(*point, button="middle")

    def both(self, point):
        self.mouse.move(*point)
        self.mouse.down()
        self.right(point)
        self.mouse.up()

    def ctrl(self, point, key="Control"):
        self.keyboard.down(key)
        self.click(point)
        self.keyboard.up(key)

    def shift(self, point):
        self.ctrl(point, "Shift")

    def slide(self, point):
        """A click that is called off."""
        self.mouse.move(*point)
        self.mouse.down()
        self.mouse.move(1, 1)
        self.mouse.up()

    def tap(self, point):
        self.player.page.touchscreen.tap(*point)

    def hold(self, point):
        self.player.fingers("start", point)
        expect(self.player.page.locator("#hold.held")).to_be_visible()
        self.player.fingers("end")

    def barrel(self, point):
        press = {"x": point[0], "y": point[1], "clickCount": 1, "pointerType": "pen", "button": "right"}
        for phase in ("mousePressed", "mouseReleased"):
            self._devtools.send("Input.dispatchMouseEvent", {"type": phase, **press})

    def make(self, gesture, board, square):
        if hasattr(self, gesture):
            getattr(self, gesture)(board.point(square))
        elif gesture == "read":
            board.cell(square).dispatch_event("click", {"detail": 0})
        elif gesture.startswith("point-"):
            self.mouse.move(*board.point(square))
            self.keyboard.press(gesture.removeprefix("point-"))
        else:
            board.walk(square)
            self.keyboard.press(gesture)
