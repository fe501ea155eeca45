"""What players earn, and are told once: places in finished weeks and months, and streaks."""
