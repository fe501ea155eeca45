"""The arena: bots play runs of fresh deals, and are ranked with the luck removed."""
