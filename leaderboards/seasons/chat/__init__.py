"""Results in a chat: what a post says, where it may go, and how each service takes it."""
