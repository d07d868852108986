# What a step says about the person once it is done, for a protocol that has no `establishes` of its own.
# Each key is a yes/no fact that is then true, in this attempt's trial and in any other.
establishes:
  infusion: [prior_car_t, prior_gene_modified_t_cells]
