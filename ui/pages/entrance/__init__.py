"""What is shown before anyone is signed in."""
