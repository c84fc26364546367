"""What people see: slash commands, buttons and cards."""
