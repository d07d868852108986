"""Helping a person to write a protocol, and to be sure that it says what they meant.

A protocol's only form is the text of its file. Whatever changes one takes text and gives text: a first draft from a
public registry of trials (`registry`), or a change made in one of the window's forms (`edits`, which
keeps the file's comments by way of `yaml_edits`). A criterion needs no rule if it is simply asked (`questions`).

The rest reads a protocol and reports. `lint` finds what is wrong or doubtful in one version, and `comparison` says what
differs between two. `declarations` and `reference` describe the facts, drugs and rules that an author can use.

Words that these modules write into a file, such as a question's label, are data. They are never translated, so the same
input gives the same file at every site, and answers stay tied to their questions whatever language the window is in.
"""
