"""The Protocols page, on which a site reads, verifies, amends and adds the protocols of its trials.

The page has two faces. `page` shows the version in force, in tabs: its criteria, the ambiguities that the site can
settle, and the earlier versions. A version that is in force never changes. To amend it, or to add a trial, the user
opens a *draft*, and `draft_editor` then takes the page's place.

A draft is the text of a protocol file. Each form turns what was typed into new text by way of `criteria.authoring`, and
hands it to the `Session`, which saves it at once, checks it in the background and tells the tabs to show it. The draft
decides nothing until an investigator has seen whom it would affect, and has activated it (`activation`).
"""
