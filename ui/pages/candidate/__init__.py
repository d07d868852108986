"""One candidate: the forms of each checkpoint beside the criteria that they decide."""
