from tests.support.api import Tab, move
from tests.support.past import export


def test_the_wrong_flag_of_a_lost_chord_is_stored_and_exported(new_device):
    home, away = new_device(), new_device()
    tab = Tab(home)
    tab.claim({"mode": "practice", "layout": ["*.*", "...", "...", "..."]}).raise_for_status()
    tab.play(move("open", (0, 3)), move("flag", (1, 0)), move("chord", (0, 1)))
    loss = {
        "why": "Avoidable: your chord trusted the ringed flag, which could be proved wrong.",
        "safe": None,
        "flags": [[1, 0]],
    }
    off_board = export(home).replace('"flags":[[1,0]]', '"flags":[[9,0]]')
    assert away.post("import", content=off_board).is_client_error
    away.post("import", content=export(home)).raise_for_status()
    assert [device.get(f"games/{tab.id}").json()["result"]["loss"] for device in (home, away)] == [loss] * 2
