"""What the stored rows mean. Nothing in this folder writes: it reads rows, and works out what follows from them.

A person who may join a trial is a *candidate*, and one try at joining is an *attempt*. Staff add *entries* to an
attempt: answers, test results, medications, and the dates of consent and of each step of the trial's pathway. At a step
that has criteria, called a *checkpoint*, the responsible doctor (the *investigator*) signs a *decision*. A criterion
that needs a doctor's opinion is settled first, by a *judgment*. An attempt ends with the pathway's last step, or is
*closed* because the candidate left, or is *voided* because it should never have been opened. No row is ever changed. A
correction is a new entry that supersedes the old one, so the record of any earlier moment can be had again.

Start with `dossier`, which holds all the rows of one attempt and turns them into a case for `criteria` to assess;
`dossiers` loads them, and `journey` says how far the attempt has got. `signing_rules` says what may be signed, and
`frozen` is what a signature keeps. The record goes on after a signature, so `standing` works out whether a signed yes
still holds, `corrections` which signatures a correction undoes, and `deviations` what was done out of order.

The other modules compare one person's attempts (`history`), deal with a new version of the protocol (`continuity`,
`impact`), and keep a person's identity from the sponsor and its monitors (`redaction`, `masking`).
"""
