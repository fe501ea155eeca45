"""Reports by players, and what an operator does about them."""
