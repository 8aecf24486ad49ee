from tests.support.api import Tab, move
from tests.support.past import export


def test_the_wrong_flag_of_a_lost_chord_is_stored_and_exported(new_device):
    home, away = new_device(), new_device()
    tab = Tab(home)
    tab.claim({"mode": "practice", "layout": ["*.*", "...", "...", "..."]}).raise_for_status()
    tab.play(move("open", (0, 3)), move("flag", (1, 0)), move("chord", (0, 1)))
    off_board = export(home).replace('"flags":[[1,0]]', '"flags":[[9,0]]')
    assert away.post("import", content=off_board).is_client_error
    away.post("import", content=export(home)).raise_for_status()
    stored, imported = (device.get(f"games/{tab.id}").json()["result"]["loss"] for device in (home, away))
    assert stored == imported
    assert (stored["safe"], stored["flags"]) == (None, [[1, 0]])
    assert stored["why"].endswith("showed that the flag at row 1, column 2 was wrong.")
    assert stored["words"]["pointed"][:2] == [
        "Avoidable: the number you pressed trusted this flag",
        {"mark": "wrong_flag", "squares": [[1, 0]], "label": ""},
    ]
