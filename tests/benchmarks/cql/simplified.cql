// The B-ALL screening criteria for plain data only: no ties, equivocal or censored results, or partial dates.
// It shows how fast cql-execution is when it is asked for less than full.cql.
library BAll version '1'

parameter as_of Date
parameter consent Date
parameter screening Date
parameter birth_date Date
parameter first_remission_date Date
parameter first_relapse_date Date
parameter sex String
parameter leukemia_type String
parameter prior_hsct String
parameter remission_achieved Boolean
parameter ph_positive Boolean
parameter t315i Boolean
parameter tki_intolerant Boolean
parameter second_generation_tki_failed Boolean
parameter gilbert_syndrome Boolean
parameter childbearing_potential Boolean
parameter prior_car_t Boolean
parameter induction_cycles Decimal
parameter induction_weeks Decimal
parameter prior_lines Decimal
parameter tkis_failed Decimal
parameter marrow_blasts List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter ecog List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter dyspnea_grade List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter spo2_room_air List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter ast List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter alt List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter total_bilirubin List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter direct_bilirubin List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter creatinine List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter weight List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter inr List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter aptt List<Tuple { amount Decimal, high Decimal, taken Date }>
parameter cd19 List<Tuple { word String, taken Date }>
parameter pregnancy_test List<Tuple { word String, taken Date }>
parameter hbsag List<Tuple { word String, taken Date }>
parameter hbv_dna List<Tuple { word String, taken Date }>
parameter hcv_antibody List<Tuple { word String, taken Date }>
parameter hcv_rna List<Tuple { word String, taken Date }>
parameter ebv_dna List<Tuple { word String, taken Date }>
parameter cmv_dna List<Tuple { word String, taken Date }>
parameter fit_for_apheresis List<Tuple { word String, taken Date }>
parameter active_infection List<Tuple { word String, taken Date }>
parameter active_cns_leukemia List<Tuple { word String, taken Date }>
parameter other_protocol_barrier List<Tuple { word String, taken Date }>

define Earliest: as_of - 28 days

define function Result(results List<Tuple { amount Decimal, high Decimal, taken Date }>):
  Last(results R where R.taken >= Earliest and R.taken <= as_of return all R sort by taken)
define function Word(answers List<Tuple { word String, taken Date }>, cutoff Date):
  Last(answers A where A.taken >= cutoff and A.taken <= as_of return all A sort by taken).word
define function Within(result Tuple { amount Decimal, high Decimal, taken Date }, factor Decimal):
  result.amount <= factor * result.high
define function NegativeIfTested(answers List<Tuple { word String, taken Date }>):
  Coalesce(Word(answers, Earliest) = 'negative', if Coalesce(Word(answers, @1850-01-01), 'negative') = 'negative' then true else null)
define function Status(passes Boolean): if passes is null then 'missing' else if passes then 'pass' else 'fail'
define function Agreed(one Boolean, other Boolean):
  if one is null or other is null then 'missing' else if one = other then Status(one) else 'review'

define OtherRoute:
  (not remission_achieved and (induction_cycles >= 2 or induction_weeks > 6)) or prior_lines >= 2 or prior_hsct != 'none'
define Anniversary: first_remission_date + 12 months
define NoTkiLeft: not ph_positive or t315i or tki_intolerant
define Bilirubin: Result(total_bilirubin)
define Creatinine: Result(creatinine)
define MaleClearance:
  (140 - (years between birth_date and Creatinine.taken)) * Result(weight).amount / (72 * Creatinine.amount / 88.4)
define Inr: Result(inr)

define IN01: if consent <= as_of then 'pass' else 'missing'
define IN02: Status((years between birth_date and Coalesce(consent, screening)) in Interval[18, 65])
define IN03: Status(leukemia_type = 'b_all')
define IN04: Agreed(
  OtherRoute or (remission_achieved and first_relapse_date < Anniversary),
  OtherRoute or (remission_achieved and first_relapse_date <= Anniversary))
define IN05: Status(Word(cd19, screening - 3 months) = 'positive')
define IN06: Agreed(NoTkiLeft or second_generation_tki_failed, NoTkiLeft or tkis_failed >= 2)
define IN07: Status(Result(marrow_blasts).amount >= 5)
define IN08: Status(Result(ecog).amount <= 1)
define IN09: Status(Within(Result(ast), 3.0))
define IN10: Status(Within(Result(alt), 3.0))
define IN11: Status(
  Within(Bilirubin, 2.0) or (gilbert_syndrome and Within(Bilirubin, 3.0) and Within(Result(direct_bilirubin), 1.5)))
define IN12: Status(Within(Creatinine, 1.5) or MaleClearance * (if sex = 'female' then 0.85 else 1.0) >= 60)
define IN13: Status(Result(dyspnea_grade).amount <= 1 and Result(spo2_room_air).amount > 91)
define IN14: Status(Within(Result(aptt), 1.5) and (Inr.amount <= 1.5 or Within(Inr, 1.5)))
define IN15: Status(Word(fit_for_apheresis, Earliest) = 'yes')
define IN16: Status(NegativeIfTested(pregnancy_test)
  and (sex = 'male' or not childbearing_potential or Word(pregnancy_test, Earliest) = 'negative'))
define EX01: Status(Word(active_infection, Earliest) = 'no')
define EX02: Status(Word(active_cns_leukemia, Earliest) = 'no')
define EX03: Status(not prior_car_t)
define EX04: Status(Word(hbsag, Earliest) = 'negative' and NegativeIfTested(hbv_dna))
define EX05: Status(NegativeIfTested(hcv_rna)
  and ((if Word(hcv_rna, Earliest) is null then null else true) or Word(hcv_antibody, Earliest) = 'negative'))
define EX06: Status(Word(ebv_dna, Earliest) = 'negative')
define EX07: Status(Word(cmv_dna, Earliest) = 'negative')
define EX08: Status(Word(other_protocol_barrier, Earliest) = 'no')
