"""The rule language: grammar, typed nodes, checks at load time and evaluation."""
