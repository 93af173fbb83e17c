"""Events into chat cards. Nothing here knows a rule, and users' text is always escaped."""
