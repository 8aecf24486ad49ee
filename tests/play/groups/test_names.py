import pytest

from minewise.core.errors import MinewiseError
from minewise.play.groups.names import look_alike, read_name
from tests.support.groups import answer, join, make_group


@pytest.mark.parametrize(
    "name",
    [
        "李明",
        "مریم\u200cبنو",
        "אור",
        "श्री",
        "น้ำ",
        "Zoë O'Neil",
        "👩\u200d🚀",
        "<b>&amp;</b>",
        "=1+1",
        "x" * 40,
    ],
)
def test_a_name_in_any_script_is_kept(name):
    assert read_name(name) == name


def test_what_copying_picks_up_is_dropped():
    assert read_name("\ufeff \u202eZoe\u0308\u00a0\tLee\u200f\r\n") == "Zoë Lee"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((blank, "can be seen") for blank in ("", "  ", "\u3164", "\u2800\u200d", "\u0301")),
        ("a\x1b[2J", r"U\+001B"),
        ("a\0", r"U\+0000"),
        ("a\x9b", r"U\+009B"),
        ("\ud800", r"U\+D800"),
        ("x" * 41, "40 characters"),
        ("x" + "\u0301" * 9, "accents"),
    ],
)
def test_a_refusal_names_its_cause(name, cause):
    with pytest.raises(MinewiseError, match=cause):
        read_name(name)


@pytest.mark.parametrize(
    "other",
    [
        "ian marsh",
        "IAN MARSH",
        "lan Marsh",
        "I\u0430n Marsh",
        "Ian\u3164Marsh",
        "Ia\u3164n Marsh",
        "Ian \u200d Marsh",
        "ian m\u0430rsh",
        "I\u0251n Marsh",
        "\U0001d5a8an Marsh",
        "\uff29an Marsh",
        "Ian\u200d Marsh\ufe0f",
        "\u05d5an Marsh",
        "Ian Marsh\u3164",
    ],
)
def test_a_disguise_is_seen_through(other):
    assert look_alike("Ian Marsh", other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("BOB", "B0B"),
        ("Ali", "AIi"),
        ("Martín", "Mart\u0131\u0301n"),
        ("Sila", "S\u0131\u0307la"),
        ("O'Neil", "O\u2019Neil"),
        ("Zoë", "Z\u043e\u0451"),
        ("Bepa", "\u0412\u0435\u0440\u0430"),
        ("\u015etefan", "\u0218tefan"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("عل\u064a", "عل\u06cc"),
        ("\u30abナ", "\u529bナ"),
        ("山口", "山囗"),
        ("王土", "王\u2f1f"),
    ],
)
def test_twins_pass_for_each_other_in_any_script(one, other):
    assert look_alike(one, other)
    assert look_alike(other, one)


DIFFERENT = [
    *("Eric A/Erica", "Li Na/Lina", "Jo Anne/Joanne", "Amie/Arnie", "Mamie/Marnie", "Sam/Sam 2"),
    *("Ian/Lan", "Ali/All", "Zoe/Zoë", "Weiß/Weiss", "Sæther/Saether", "Łukasz/Lukasz", "Søren/Soren"),
    *("S\u0131la/Sila", "\u0130nci/Inci", "王士/王土", "李明/李朋", "黄鹃/黄鹂", "ดำ/คำ", "ชัย/ซัย", "രമ/റമ"),
    *("\u05d3\u05df/\u05d3\u05d5", "يسر\u0649/يسر\u064a", "\u0423л/\u04aeл", "\u039dic/Vic", "민수/미수"),
]


@pytest.mark.parametrize("pair", DIFFERENT)
def test_different_names_are_told_apart(pair):
    one, other = pair.split("/")
    assert not look_alike(one, other)
    assert not look_alike(other, one)


def test_a_refusal_names_the_member_whom_the_name_could_pass_for(new_device):
    owner, guest = new_device(), new_device()
    path, group = make_group(owner)
    answer(owner.patch(f"{path}/me", json={"name": "Erica"}))
    erica = "“\u2068Erica\u2069”"
    assert join(guest, group["invite"], "Erica").json()["message"].startswith(f"{erica} is already a member.")
    answer(join(guest, group["invite"], "Eric A"))
    refused = guest.patch(f"{path}/me", json={"name": "Eric\u0430"})
    assert refused.json()["message"].startswith(f"That name could pass for {erica}, who is already a member.")
