"""The operator's pages: reports, signs of scouting and the overview."""
