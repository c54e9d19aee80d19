from twentyone.api.advise import advise


def test_the_command_prints_json(cli):
    result = cli.json("advise", "8 8", "T", "--seen", "5,5", "--decks", 2)
    assert result == advise("2D", "88", "T", "55").to_dict()
    assert result["best"] == "split"
    assert cli.json("advise", 8, 8, "T", "--seen", 55, "--decks", 2) == result


def test_the_command_reports_to_a_person(cli):
    text = cli.text("advise", "T 6", "A", "--surrender", "early")
    for part in ("6D S17 DAS ES", "surrender, by", "decline it", "bust", "has no blackjack"):
        assert part in text
    assert "dealer ends on" in cli.text("advise", "T 6", "2", "--max-cards", 3)
    assert "upcard" in cli.refusal("advise", "T6")
