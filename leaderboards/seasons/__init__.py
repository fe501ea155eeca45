"""A league's contests: seasons, their sealed deals, and their results in a chat."""
