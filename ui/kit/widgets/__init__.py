"""The small parts that every page is built from.

Pages use these in place of Qt's own widgets, for three reasons. They show text exactly as it is, where Qt would read a
patient's name as HTML or a shortcut. Each has a name for screen readers. And their look is set by a `role` property
that `theme.qss` styles, so no page holds a color. Start with `layouts.py` and `text.py`.
"""
