def test_a_week_is_refused_without_naming_an_option_that_edit_lacks(forma, user):
    result = forma("garmin", "edit", 1, "--from", "-", stdin="Monday\nFran\n\nFriday\nGrace")

    assert result.exit_code == 1
    assert "--day" not in result.stderr
    assert "Give one at a time" in result.stderr
