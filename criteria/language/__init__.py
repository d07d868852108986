"""The language in which a protocol's rules are written, such as `alt <= 3 * ULN and not dialysis`.

It reads like the protocol, so that a physician can check a rule against the text. It is never run as code. A rule goes
through three steps when its protocol is loaded:

1. `syntax` parses the text by `grammar.lark`, which knows only its shape.
2. `building` turns the parse tree into frozen, typed `nodes`. It asks `scope` what each name means, and checks every
   type and unit, so that a mistake is reported with its line and can never surface while a patient is being screened.
3. `canonical` gives the nodes a form without words, by which two rules can be told to be the same.

`functions` is the table of what a rule can call. Deciding a rule is the job of `criteria.evaluation`.
"""
