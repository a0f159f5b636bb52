import json
from contextlib import suppress

import pytest

from mazegame.formats.campaign_directory import (
    BUNDLED_CAMPAIGN_DIRECTORY,
    MAX_LEVELS,
    MAX_SMALL_LEVEL_BYTES,
    CampaignDirectory,
)
from mazegame.model.errors import MazeError
from mazegame.model.jobs import run_job

LEVEL = "#####\n#P.T#\n#####\n"


@pytest.fixture
def directory(tmp_path):
    directory = tmp_path / "class"
    directory.mkdir()
    for name in "abc":
        (directory / f"{name}.txt").write_text(LEVEL)
    (tmp_path / "outside.txt").write_text(LEVEL)
    return directory


def open_campaign(directory, document):
    (directory / "campaign.json").write_text(json.dumps(document))
    campaign_directory = CampaignDirectory(str(directory))
    run_job(campaign_directory.validate_small_levels_job())
    return campaign_directory


def get_open_error(directory, document):
    with pytest.raises(MazeError) as raised:
        open_campaign(directory, document)
    message = str(raised.value)
    assert "\n" not in message
    return message


def test_bare_list_of_levels_is_accepted(directory):
    campaign_directory = open_campaign(
        directory, [{"id": "a"}, {"id": "b", "name": "Bee", "requires": ["a"]}]
    )
    assert campaign_directory.name == "class"
    assert [run_job(campaign_directory.read_level_job(level_id)).name for level_id in "ab"] == [
        "a",
        "Bee",
    ]
    assert [level.id for level in campaign_directory.campaign.list_unlocked_unwon_levels([])] == [
        "a"
    ]


def test_campaign_name_and_level_files_are_configurable(directory):
    (directory / "more").mkdir()
    (directory / "more" / "wide.txt").write_text("######\n#P..T#\n######\n")
    campaign_directory = open_campaign(
        directory, {"name": "Year 9", "levels": [{"id": "a", "file": "more/wide.txt"}]}
    )
    assert (
        campaign_directory.name,
        run_job(campaign_directory.read_level_job("a")).size_label,
    ) == ("Year 9", "6x3")


def test_key_is_independent_of_path_spelling(directory):
    assert (
        open_campaign(directory, [{"id": "a"}]).key
        == CampaignDirectory(f"{directory}/../class/").key
    )
    assert (
        CampaignDirectory(BUNDLED_CAMPAIGN_DIRECTORY).key
        == CampaignDirectory(f"{BUNDLED_CAMPAIGN_DIRECTORY}/").key
        == "mazegame"
    )


def test_dependency_cycle_is_rejected_with_its_ids(directory):
    levels = [{"id": "a", "requires": ["b"]}, {"id": "b", "requires": ["a"]}, {"id": "c"}]
    assert get_open_error(directory, levels).endswith("cycle: a -> b -> a")


def test_unknown_requirement_is_rejected_with_its_id(directory):
    assert "'a' requires 'zed'" in get_open_error(directory, [{"id": "a", "requires": ["zed"]}])


def test_file_outside_directory_is_rejected(directory):
    for name in ("../outside.txt", str(directory.parent / "outside.txt"), "../class2/a.txt"):
        message = get_open_error(directory, [{"id": "a", "file": name}])
        assert f"{name!r} of level 'a' is outside the directory" in message
    assert "'../outside' is outside the directory" in get_open_error(
        directory, [{"id": "../outside"}]
    )


def test_symlink_out_of_directory_is_rejected(directory):
    with suppress(OSError):
        (directory / "link.txt").symlink_to(directory.parent / "outside.txt")
    if not (directory / "link.txt").is_symlink():
        pytest.skip("this account cannot make links")
    assert "'link.txt' of level 'link' is outside" in get_open_error(directory, [{"id": "link"}])


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([], "from 1 to"),
        ([{"id": str(index)} for index in range(MAX_LEVELS + 1)], "from 1 to"),
        (7, '"levels" must be a list'),
        (["a"], "each level must be like"),
        ([{"name": "A"}], '"id" is missing'),
        ([{"id": "a"}, {"id": "a"}], "two levels have the id 'a'"),
        ([{"id": "a", "require": []}], "did you mean requires?"),
        ([{"id": "a", "requires": [1]}], "list of ids"),
        ([{"id": "d"}], "level 'd' has no file 'd.json'"),
        ([{"id": "a\n", "requires": ["a\n"]}], "cycle"),
        ({"version": 2, "levels": [{"id": "a"}]}, "newer mazegame"),
    ],
)
def test_invalid_index_error_names_file_and_cause(directory, document, cause):
    message = get_open_error(directory, document)
    assert "campaign.json: " in message and cause in message


def test_level_id_may_be_campaign(directory):
    (directory / "campaign.txt").write_text(LEVEL)
    assert (
        run_job(
            open_campaign(directory, [{"id": "campaign"}]).read_level_job("campaign")
        ).size_label
        == "5x3"
    )


def test_invalid_level_error_names_its_file(directory):
    (directory / "b.txt").write_text("")
    assert "b.txt: it is empty" in get_open_error(directory, [{"id": "a"}, {"id": "b"}])


def test_directory_without_index_is_rejected(directory):
    with pytest.raises(MazeError, match=r"campaign\.json: "):
        CampaignDirectory(str(directory))


def test_large_level_is_read_only_on_demand(directory):
    (directory / "b.txt").write_bytes(bytes(MAX_SMALL_LEVEL_BYTES + 1))
    campaign_directory = open_campaign(directory, [{"id": "a"}, {"id": "b"}])
    with pytest.raises(MazeError, match=r"b\.txt"):
        run_job(campaign_directory.read_level_job("b"))
