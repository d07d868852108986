"""Deciding rules on what is known of one candidate. This layer returns findings, and never a sentence.

What is known is seldom complete, so a test has four possible truths: true, false, *missing* (more data would decide it)
and *review* (only the investigator can). A test is true or false only if it is so however the unknowns turn out.

1. A `chart` is the case as rules see it. It says which entry of each fact counts, and where each window falls.
2. The `evaluator` walks a rule on a chart. It leaves `ages` and the medication list (`drug_tests`, which builds on
   `courses` and `drug_matching`) to their own modules. It gives `findings`: each test with its evidence and arithmetic.
3. `readings` turns the truth of a criterion's rules into its status, under each open reading of the protocol.
4. `washouts` finds the day on which a waiting criterion will pass.
"""
