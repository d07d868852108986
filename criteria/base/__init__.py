"""The small things that every other layer is built from. Nothing here knows of any one trial.

Three ideas run through the whole application, and start here.

- *A value may be only partly known.* A laboratory reports "<5", and a patient remembers "July 1998". So a number is a
  `Range` of exact fractions (`ranges`), a date is a `PartialDate` (`dates`), and a comparison can come out as neither
  true nor false (`truth`). Nothing is ever rounded, except for showing it (`figures`).
- *Input is read strictly.* Bytes become text (`text_file`), text becomes mappings and lists of text (`documents`),
  those are checked for their keys (`shapes`), and only then is each value read as the number or date that its place
  calls for (`text`, `date_text`). Whatever could be read in two ways is refused with an `InputError` (`errors`).
- *Words come last.* What a user reads is a message with named values, which is translated when shown (`messages`).
"""
