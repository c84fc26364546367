"""The game: dice, expressions, creatures, the clock, hazards and odds. No Discord, SQL or wall clock."""
