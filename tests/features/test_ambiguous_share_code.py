"""The menu rejects a share code that is also the name of a file."""

CODE = "12x8-e760000000rvqmkj5"


def test_ambiguous_share_code_needs_its_prefix(start_in_process, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / CODE).touch()
    driver = start_in_process()
    driver.open_from_menu("Open")
    driver.press(*CODE, "enter")
    driver.wait_for_text("is both a share code")
    driver.wait_for_text(f"code:{CODE}")
    driver.press("ctrl+u", *f"code:{CODE}", "enter")
    assert driver.share_code == CODE
    assert "Open a file" not in driver.text
