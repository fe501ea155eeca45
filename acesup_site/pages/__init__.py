"""Pages that show several apps' data: games, boards and seasons are put together here."""
