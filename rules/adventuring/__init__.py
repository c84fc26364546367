"""The rest of the adventuring chapter: travel, supplies, light, rest and rewards, all on the one clock."""
