"""Plays a game through the JSON routes."""

from uuid import uuid4

BEGINNER_SETUP = {"width": 9, "height": 9, "mines": 10}


def move(kind, square=None, clock_ms=0):
    return {"kind": kind, "clock_ms": clock_ms} | (dict(zip("xy", square, strict=True)) if square else {})


class Tab:
    def __init__(self, client, game_id=None, name="seed"):
        self.client = client
        self.id = game_id or uuid4().hex
        self.name = name

    def claim(self, setup=BEGINNER_SETUP, **more):
        return self.client.put(f"games/{self.id}", json={"tab": self.name, "setup": setup, **more})

    def read(self):
        return self.client.get(f"games/{self.id}").json()

    def send(self, *moves, first=None):
        first = self.read()["move_count"] if first is None else first
        return self.client.post(
            f"games/{self.id}/moves", json={"tab": self.name, "first": first, "moves": moves}
        )

    def play(self, *moves):
        """Send moves, again and again while the deal goes on, and return the game."""
        first = self.read()["move_count"]
        while (answer := self.send(*moves, first=first)).status_code == 202:
            pass
        assert answer.status_code == 200, answer.text
        return answer.json()

    def squares(self, symbol):
        """The unopened squares where the layout has `*` or `.`."""
        game = self.read()
        return [
            (x, y)
            for y, row in enumerate(game["layout"])
            for x, found in enumerate(row)
            if found == symbol and game["rows"][y][x] in "HQ"
        ]

    def win(self, clock_ms):
        while (game := self.read())["status"] == "playing":
            self.play(move("open", self.squares(".")[0], clock_ms))
        return game
