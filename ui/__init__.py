"""What the user touches. Decides nothing clinical."""
