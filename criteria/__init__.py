"""What a protocol means. This package is pure: it knows no database, Qt, clock or network.

A clinical trial's *protocol* lists *criteria* for who may take part: inclusions, which must be true of a candidate, and
exclusions, which must not. Here each criterion has a *rule* that a program can check. A *case* is what is known of one
candidate on one day. Applying the one to the other gives an *assessment*: a status for each criterion, and a verdict.

    protocol + case ─ evaluate ─► findings ─ word, when asked ─► explanations, summaries, plans

Each folder imports only those before it: `base`, `catalog`, `language`, `protocols`, `cases`, `evaluation`, `wording`,
`results`, `authoring`. Start reading at `results/assessment.py`.
"""
