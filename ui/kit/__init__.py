"""The parts from which the pages are built. Nothing here decides anything clinical.

`theme` holds the colors, and the `Tone` by which a status is shown. `widgets` are the plain controls, `editors` take a
date, a result or a medication, and `dialogs` are forms that stay open until what they hold has been saved. `page` is
the base of every page, and `changes` is the signal that tells a page to load again.

Only the window's own thread may touch a widget. Slow work goes to `background` if the user can go on meanwhile, and to
`dialogs.waiting` if they must wait for it.
"""
