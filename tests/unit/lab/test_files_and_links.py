import base64
import json
import random
import zlib
from dataclasses import replace

import pytest

from patrec.cli import main
from patrec.errors import PatrecError
from patrec.lab import Lab, document, read, write
from patrec.lab.export import FORMS
from patrec.lab.scenario import limits
from patrec.lab.scenario.examples import OPENING
from patrec.lab.scenario.families import GaussianSpec, MixtureSpec
from patrec.lab.scenario.scenario import ClassSpec, Scenario, Simulation
from patrec.lab.worker.bridge import Bridge

TABLE = "a;b;kind\r\n" + "".join(f"{k},5;{k * k % 7};{'åb'[k % 2]}\r\n" for k in range(20))


def link(content):
    letters = base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")
    return f"https://example.org/lab/#scenario={letters}"


def in_letters(link):
    """The same link as the page writes it."""
    address, _, letters = link.partition("=")
    return f"{address}=2" + letters.translate({ord(c): f"z{k}" for k, c in enumerate("z-_")})


LINK = link(document.dumps(OPENING).encode())
FORMS_OF_LINK = pytest.mark.parametrize("whole", [LINK, in_letters(LINK)], ids=["1", "2"])


@pytest.fixture
def table(drive):
    return drive().use("Open data", files=[("t.csv", TABLE.encode("utf-16"))]).use("View", "map")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_holds_its_data_however_an_editor_saves_it(table, encoding):
    text, lab = write(table.scenario, table.lab.library).replace("\n", "\r\n"), Lab()
    scenario = read(text.encode(encoding), lab.library)
    assert scenario == table.scenario
    assert list(lab.library.contents(scenario).values()) == [TABLE.encode("utf-16")]


def test_the_figure_command_reads_files_with_data_and_links(table, tmp_path):
    (tmp_path / "s.json").write_text(write(table.scenario, table.lab.library))
    for source, name in ((tmp_path / "s.json", "å"), (in_letters(LINK), "class 2")):
        assert main(["figure", str(source), "-o", str(tmp_path / "f.svg")]) == 0
        assert f"<!-- {name} -->" in (tmp_path / "f.svg").read_text()


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "is missing"), (3, "not in base 64"), ("é", "not in base 64"), ("AAAA", "damaged")],
)
def test_data_that_is_not_whole_is_named(table, content, message):
    saved = json.loads(write(table.scenario, table.lab.library))
    saved["contents"] = dict.fromkeys(saved["contents"], content) if content else {}
    with pytest.raises(PatrecError, match=f"contents: the file “t.csv” .*{message}"):
        read(json.dumps(saved), Lab().library)


@FORMS_OF_LINK
def test_a_link_cut_before_its_checksum_says_so(whole):
    for end in range(whole.index("=") + 1, len(whole) - 5):
        with pytest.raises(PatrecError, match="cut short"):
            document.expand(whole[:end])


def test_every_link_opens_in_both_forms_and_without_its_last_two_characters():
    texts = [random.Random(seed).randbytes(seed % 90) for seed in range(3000)]
    assert any(link(text).endswith("_") for text in texts)
    for text in texts:
        for whole in (link(text), in_letters(link(text))):
            assert {document.expand(whole[:end]) for end in (None, -1, -2)} == {text}


@FORMS_OF_LINK
@pytest.mark.parametrize("lost", [0, 2])
def test_a_changed_letter_never_gives_another_scenario(whole, lost):
    for place in range(whole.index("=") + 1, len(whole) - 1 - lost):
        other = "A" if whole[place] != "A" else "B"
        try:
            text = document.expand(whole[:place] + other + whole[place + 1 : len(whole) - lost])
        except PatrecError:
            continue
        assert document.loads(text) == OPENING


@FORMS_OF_LINK
def test_a_link_survives_mail(whole):
    for mangled in (f"{whole}).", f"{whole[:90]}%0A%20{whole[90:]}", f"{whole}&x=1"):
        assert document.loads(document.expand(mangled)) == OPENING


def test_a_link_that_expands_enormously_is_refused():
    with pytest.raises(PatrecError, match="expands to can be up to 8 MB"):
        document.expand(link(bytes(30_000_000)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version":1,"probe":[' + "0," * 3_000_000 + "0]}", "up to 2 MB"),
        ('{"version":1,"view":"' + "x" * 3_000_000 + '"}', "up to 2 MB"),
        ('{"version":2,"probe":[' + "0," * 500_000 + '0],"source":{}}', "items in probe"),
        ('{"version":1,"a":' + '{"a":' * 30 + "1" + "}" * 31, "nested"),
        ('{"version":1,"seed":' + "9" * 5000 + "}", "not JSON"),
        ('"' + '\\"' * 500_000, "not JSON"),
        ('{"version":99,"contents":7,"new":[]}', "format version “99”"),
    ],
    ids=["numbers", "text", "list", "nested", "digits", "quotes", "newer"],
)
def test_what_is_past_a_limit_is_refused(text, message):
    with pytest.raises(PatrecError, match=message):
        read(text, Lab().library)


def test_brackets_in_a_name_are_not_nesting():
    scenario = Scenario(Simulation((replace(OPENING.source.classes[0], name='\\"' + "[" * 50),)))
    assert document.loads(document.dumps(scenario)) == scenario


def test_a_scenario_too_long_to_be_read_is_never_written():
    cov = tuple(tuple((i == j) + 1 / 3 for j in range(50)) for i in range(50))
    mixture = MixtureSpec((GaussianSpec((0.0,) * 50, cov),) * 16, (1.0,) * 16)
    with pytest.raises(PatrecError, match="up to 2 MB"):
        document.dumps(Scenario(Simulation(tuple(ClassSpec(name, 1.0, mixture) for name in "abc"))))


def test_too_much_data_for_a_link_is_refused_before_it_is_shared(table, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_LINK", 900)
    with pytest.raises(PatrecError, match="too much data for a link"):
        FORMS["link"](table.lab, table.scenario)


def test_random_bytes_in_a_file_are_refused_or_read(table):
    generator, whole = random.Random(0), write(table.scenario, table.lab.library).encode()
    refused = 0
    for _ in range(500):
        damaged = bytearray(whole)
        damaged[generator.randrange(len(whole))] = generator.randrange(256)
        try:
            read(bytes(damaged), Lab().library)
        except PatrecError:
            refused += 1
    assert 400 < refused <= 500


@pytest.mark.parametrize(
    ("action", "change"),
    [
        ({"id": "view", "text": "panels"}, "look"),
        ({"id": "focus.0"}, "look"),
        ({"id": "window", "numbers": [0, 1, 0, 1]}, "look"),
        ({"id": "mean.0", "numbers": [1, 1]}, "edit"),
        ({"id": "class.add"}, "edit"),
        ({"id": "example", "text": "xor"}, "start"),
    ],
)
def test_the_page_is_told_what_kind_of_change_was_made(action, change):
    answer = Bridge().request(document.dumps(OPENING), json.dumps(action))
    assert json.loads(answer)["change"] == change
