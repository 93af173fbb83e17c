"""JSON-RPC over WebSocket, the Flask pages, and the schemas that describe both."""
