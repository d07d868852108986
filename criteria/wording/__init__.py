"""Puts rules, and what was found when they were applied, into words.

Evaluation returns findings, which are data: this result was 118, its limit was 120, and so the test held. Nothing here
decides anything. It turns that data into messages (see `criteria.base.messages`), and only when someone is going to
read them. There are two products. `explanation` says why one candidate's criterion came out as it did, with sentences
from `findings`, `comparisons` and `needs`. `plain_rules` says what a rule means for anybody, so that the doctor in
charge of the trial, who is called the investigator, can check it against the approved protocol.

Every sentence is written out whole, even where that repeats most of its neighbor, because a translator must be free to
reorder it. What is filled in is a name, a number with its unit, a date, a span of days or a list, and `phrases` makes
those. Start reading at `explanation.explain`.
"""
