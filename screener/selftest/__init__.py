"""The self-test: does this installation decide, store and print as it should?"""
