"""What every protocol may draw on, so that a new trial seldom has to define anything but its rules.

A *fact* is one thing that can be known about a candidate, such as a date of birth, an answer to a question or a
laboratory result. Its definition (`facts`) says what type of value it has, in which units (`units`), and under which
names other systems report it. A *formula* works a number out from facts. A *drug* is recognized by any of its names,
and belongs to *classes*, which are what rules usually ask about (`drugs`). All of this is data, in the YAML files here.
The tests of an ordinary laboratory report, which few rules read, are grouped into *panels* in `panels.yaml`.

A protocol can change these entries and add its own, and so each protocol has a catalog of its own: start reading at
`Catalog.extended`. The bundled catalog grows from release to release while a stored protocol never changes, so a name
that a protocol chose for itself may later appear here too. The protocol's meaning then holds. `versions.yaml` says
which names each version of the catalog had.
"""
