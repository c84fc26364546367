"""`hullbreach demo`: the real commands on a real database, with simcord standing in for Discord."""
