"""What the server will take from one client, and from all of them. Each is far above real use."""

LARGEST_MESSAGE = 8 * 2**20
MOST_FRAGMENTS = 4096
BYTES_BEFORE_AUTH = 2**19
SECONDS_TO_AUTHENTICATE = 10.0
MOST_CONNECTIONS = 2000
MOST_CONNECTIONS_A_SEAT = 50
LARGEST_OUTBOX = 16 * 2**20
SECONDS_STALLED = 20.0
"""A client that reads nothing for this long, with data waiting, is dropped."""
SEAT_REQUESTS_A_SECOND = 500
SEAT_REQUEST_BURST = 2000
SEAT_SHARE = 0.25
SEAT_BURST_SECONDS = 20.0
"""All of a seat's connections may use this much of the server's time at once, and then `SEAT_SHARE` of it."""
SEAT_VALUES = 10_000
"""JSON values in one request from a seat. The GM, who sends whole armies, has the gate's own limit."""
LOG_PAGE = 600_000
"""Characters of cards in one `battle.log` answer, so that it fits most clients' 1 MiB frame limit."""
