"""What every rule set shares. Nothing here touches a socket, a file, a clock or global random state."""
