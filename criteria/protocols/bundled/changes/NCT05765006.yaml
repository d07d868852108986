# What Screener has changed in this protocol since it first came out. criteria/protocols/changes.py explains the keys.
earlier_files:
  - c479dbe1b1e2239766923da8f40f86f5bffdbaa6bcda60d37df9ab4ba68cc301  # Version 1

changes:
  - code: IN05
    version: 2
    why: >-
      A steroid injection in the 15 days before screening sends a stable regimen to review. The earlier rule missed an
      injection under the skin, and it counted a course of injections even if none of them fell in those days. The new
      rule looks for a dose that was given, into a vein, into a muscle or under the skin.
    before:
      - review_when: >-
          not same drugs of [antimalarial, immunosuppressant] from screening - 56 days to screening
          or (any oral glucocorticoid within 56 days before screening and no oral glucocorticoid on screening)
          or any [iv, im] glucocorticoid within 15 days before screening

  - code: EX04
    version: 2
    why: >-
      The earlier rule spread each dose over the days until the next, so a few steroid pulses could count as weeks of
      high doses and wrongly make a patient ineligible. The new rule counts only the days on which 100 mg or more was
      given. Where the average still reaches 100 mg on 14 days, the investigator reviews it.
    before:
      - wording: 14 or more days at 100 mg or more of prednisone equivalent in the 8 weeks before screening.
        source: Paper; that the days need not be consecutive, site
        passes_when: days with average dose of glucocorticoid >= 100 mg within 56 days before screening < 14
        review_when: ""
        review_note: ""
