"""Ways to play and bet, as plain data: charts, counts, ramps and indices."""
