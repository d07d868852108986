"""A trial's rules for who may take part, read from one YAML file.

A *protocol* lists *criteria*. An inclusion is something that a candidate must have, and an exclusion something that
they must not have; either way, the criterion's rule says when the candidate passes. The protocol's *pathway* is the
steps that a candidate goes through, starting with screening, and each step is a *checkpoint* at which some of the
criteria are checked. A *washout* is a criterion that time can cure, such as "no steroid in the week before the first
dose": a candidate who does not meet it waits, and does not fail. Where the trial's text can be read in several ways,
the file names an *ambiguity*, and each criterion that depends on it has one *variant* for each reading.

`file_format` has the file's keys and limits. `loading` checks a file and builds the frozen `Protocol`, which is what
all other code uses: start reading in `protocol`. The trials that come with the application are in `bundled`.
"""
