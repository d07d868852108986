"""The controls in which clinical answers, results and medications are typed.

A wrong value here can decide a patient's eligibility, so every control starts blank, ignores the mouse wheel, and never
guesses at what was half typed. They are also made for long runs of typing without the mouse.

`DateEdit`, `ChoiceBox` and `ChoiceButtons` are single controls. They all have `text` and `setText`, as a line edit
does. An `InputGroup` is several controls that are saved together, and the three editors are such groups. An editor only
turns its texts into an entry or a medication, by the same code that reads case files. Saving is up to the page that
holds it. Start with `input_group.py`.
"""
