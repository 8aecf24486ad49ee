import pytest

from tests.support.probing import probe_api

PROMISED = """
    PUT GET DELETE games/{game_id}
    | POST games/resume | POST games/{game_id}/moves | GET games/{game_id}/review
    | GET games/{game_id}/file.{extension} | GET overview | GET calendar | GET no-guess-limit
    | GET PATCH settings | POST analysis | POST files | POST links/practice | GET POST links/position
    | GET history.csv | GET export | POST import | GET DELETE player | POST player/device-code
    | POST import/sample | POST player/recovery-code | POST player/join | POST player/leave
    | DELETE player/other-devices | GET health
    | GET training | GET training/course | GET training/puzzles | GET training/mistakes
    | POST training/results | POST training/study
    | GET games/{game_id}/figures | PUT games/{game_id}/pointer | GET DELETE losses | POST replays
    | GET POST groups | POST groups/invitation | POST groups/join | GET PATCH DELETE groups/{group_id}
    | GET POST groups/{group_id}/invitation | PUT groups/{group_id}/owner | PATCH DELETE groups/{group_id}/me
    | DELETE groups/{group_id}/members/{member_id} | GET groups/{group_id}/tables
    | GET groups/{group_id}/events
    | GET groups/{group_id}/daily | GET groups/{group_id}/daily/{day}/replays/{member_id}
    | GET POST groups/{group_id}/races | GET groups/{group_id}/races/{race_id}
    | GET groups/{group_id}/races/{race_id}/events
    | PUT DELETE groups/{group_id}/races/{race_id}/entry
    | POST groups/{group_id}/races/{race_id}/countdown | POST groups/{group_id}/races/{race_id}/attempt
    | POST groups/{group_id}/races/{race_id}/moves | POST groups/{group_id}/races/{race_id}/end
    | PATCH groups/{group_id}/races/{race_id}/results/{member_id}
    | GET groups/{group_id}/races/{race_id}/results.csv
    | GET groups/{group_id}/races/{race_id}/replays/{member_id}
    | GET PUT DELETE groups/{group_id}/races/{race_id}/share
    | GET PUT DELETE games/{game_id}/share | GET shared/{token}
"""
SCHEMAS = """
    Account Adventure-Input Adventure-Output Analysis AnalysisRequest BatchRequest Battle
    BossFight-Input BossFight-Output Calendar Cause ClaimRequest Classic-Input Classic-Output
    Daily-Input Daily-Output Day Dealing DeviceCode Effect Film Frame GameView Grade Health Hesitation
    Hint Imported JoinRequest JudgedMove Judgement Link ListedGame Meter MoveKind MoveRequest
    NoGuessLimit Opened Overview Pattern Picture PositionRequest Practice-Input Practice-Output
    PracticeRequest RecoveryCode Refusal Relax-Input Relax-Output Result ResumeRequest Review Reviewed
    Scene Settings Size SonarView Star Status Step Story Tally Verdict WaitingGame Wording
"""
OPERATIONS = """
    analyse_position change_settings check_health claim_game delete_player download_history export_game
    export_player import_player join_player leave_player link_position link_practice make_device_code
    make_moves make_recovery_code open_file read_calendar read_game read_no_guess_limit read_overview
    read_player read_position read_settings resume_game review_game sign_out_other_devices
"""


def test_generated_clients_keep_their_names(new_device):
    description = new_device().get("openapi.json").json()
    operations = [operation for path in description["paths"].values() for operation in path.values()]
    assert set(SCHEMAS.split()) <= description["components"]["schemas"].keys()
    assert set(OPERATIONS.split()) <= {operation["operationId"].split("_api_")[0] for operation in operations}


def test_the_routes_are_the_promised_ones(new_device):
    paths = new_device().get("openapi.json").json()["paths"]
    promised = {
        f"/api/v1/{path}": set(methods) for *methods, path in map(str.split, PROMISED.lower().split("|"))
    }
    assert {path: set(methods) for path, methods in paths.items()} == promised


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["postgres"])
def test_schemathesis_finds_no_server_error(location):
    """PostgreSQL is the stricter about what it will store. `benchmarks.openapi` tries both."""
    assert "passed" in probe_api(location, examples=10, phases="coverage,fuzzing")
