"""Exact odds for one exchange, forecasts of whole battles, and the search for a fair fight."""
