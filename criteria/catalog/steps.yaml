# The pathway of a protocol that has no `pathway` of its own.
pathway:
  - {step: screening}
  - {step: apheresis}
  - {step: lymphodepletion, starts_treatment: yes}
  - {step: infusion}

# What is known of a step by its name, in any pathway.
#   label        What it is called, unless the protocol says.
#   done         What a candidate who has had it is called, unless the protocol says.
#   hint         Help beside the field in which its date is entered.
#   stage        The key of that stage in the record and in exports, if it is not the step's name. Never change one.
#   leaving_reasons  Reasons for leaving the trial that are offered only if it has this step.
#   establishes  Yes/no facts that are true of the person afterwards, in this trial and in any other. This holds
#                only in the pathway above, and only if the protocol has no `establishes` of its own.
steps:
  screening: {label: Screening, hint: The first screening visit. Look-backs count from it.}
  apheresis: {label: Apheresis, done: Apheresed, stage: apheresed, leaving_reasons: [manufacturing_failure]}
  lymphodepletion: {label: Lymphodepletion, done: Lymphodepleted, stage: lymphodepleted, hint: Its first day.}
  infusion:
    {label: Infusion, done: Infused, stage: infused, establishes: [prior_car_t, prior_gene_modified_t_cells],
     hint: "Add the time, like 10:00, if it is known."}
  randomization: {label: Randomization, done: Randomized}
  first_dose: {label: First dose, done: Dosed}
