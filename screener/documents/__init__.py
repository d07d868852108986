"""A PDF or a picture as a sequence of pages. This package knows nothing of the record, and stores nothing.

A *source document* is the paper or file in which a value first appeared, such as a laboratory's report. It names the
patient, so everything here works on bytes in memory and never writes a file.

`inspection` says whether a file can be attached, and `rendering` draws a page. `pdfium` guards the library that both
use for PDFs. The libraries are large, so import these modules only when a document is at hand. `pages` and
`files` are light.
"""
