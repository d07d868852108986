# What SDTM needs to know of a step, by its name. A step that is not listed here is just a date.

# Steps that assign the subject to one of the trial's arms. Screener does not record which.
randomize: [randomization]

# Steps after which no more study treatment is given. Without one, Screener knows when treatment began, but not when
# it ended.
end_treatment: [infusion]
