"""The source documents of the person whose page is open: attaching them, listing them, and showing one beside the form.

`intake` notices a file that is dropped or pasted, and `attaching` asks what it is. `section` lists what is attached.
`pane` shows one page, for which `beside` makes room. For as long as it does, `OpenRecord.citing` names that page, and
whatever is typed cites it. `EditingField` explains how.

A document names the patient, so it is only ever held in memory. `intake` and `beside` are loaded with the page, and
the others when they are first needed.
"""
