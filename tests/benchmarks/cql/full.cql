// The B-ALL screening criteria, decided as docs/deciding.md says, for comparing speed and answers with cql-execution.
// Facts come in as parameters, read and converted as a Case holds them, which spares CQL a data model and units.
// It gives statuses only: no explanation, and no list of what is missing.
library BAll version '1'

parameter as_of Date
parameter consent Date
parameter screening Date
parameter first_remission String
parameter tki_failure String
parameter birth_date Tuple { earliest Date, latest Date }
parameter first_remission_date Tuple { earliest Date, latest Date }
parameter first_relapse_date Tuple { earliest Date, latest Date }
// For each fact, its entries: a number lies from `least` to `most`, and was taken from `earliest` to `latest`.
parameter sex List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter leukemia_type List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter prior_hsct List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter remission_achieved List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter ph_positive List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter t315i List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter tki_intolerant List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter second_generation_tki_failed List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter gilbert_syndrome List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter childbearing_potential List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter prior_car_t List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter age List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter induction_cycles List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter induction_weeks List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter prior_lines List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter tkis_failed List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter marrow_blasts List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter ecog List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter dyspnea_grade List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter spo2_room_air List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter ast List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter alt List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter total_bilirubin List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter direct_bilirubin List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter creatinine List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter weight List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter inr List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter aptt List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter cd19 List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter pregnancy_test List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter hbsag List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter hbv_dna List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter hcv_antibody List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter hcv_rna List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter ebv_dna List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter cmv_dna List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter fit_for_apheresis List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter active_infection List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter active_cns_leukemia List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>
parameter other_protocol_barrier List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>

define Recent: as_of - 28 days
define Ever: @1850-01-01

define function Both(one String, other String):
  case when one = 'pass' then other when one = 'fail' or other = 'fail' then 'fail' when other = 'missing' then other else one end
define function Either(one String, other String):
  case when one = 'fail' then other when one = 'pass' or other = 'pass' then 'pass' when other = 'missing' then other else one end
define function Decided(surely Boolean, possibly Boolean):
  if surely then 'pass' else if possibly is false then 'fail' else 'missing'
define function Agreed(statuses List<String>):
  if Length(statuses) > 1 then 'review' else Coalesce(First(statuses), 'missing')
define function Readings(settled String, reading String, one String, other String):
  case when (settled = reading) or (one = other) then one when settled is not null then other
    when one = 'missing' or other = 'missing' then 'missing' else 'review' end

// The last entry in the window, or all that tie for last.
define function Counting(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, cutoff Date):
  if Length(entries) > 1 then Latest(entries E where E.word != 'pending' and E.latest >= cutoff and E.earliest <= as_of, cutoff)
  else entries E where E.word != 'pending' and E.earliest >= cutoff and E.latest <= as_of
define function Latest(possible List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, cutoff Date):
  if not exists (possible S where S.earliest >= cutoff and S.latest <= as_of) then Take(possible, 0)
  else possible E without possible S such that S.earliest >= cutoff and S.latest <= as_of
    and (S.earliest > E.latest or (S.earliest = E.latest and S.clock > E.clock))

define function Says(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, word String):
  Agreed(entries E return case when E.word = word then 'pass' when E.word in { 'review', 'missing' } then E.word else 'fail' end)
define function Was(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, word String): Says(Counting(entries, Ever), word)
define function Is(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, word String, cutoff Date): Says(Counting(entries, cutoff), word)
define function AtMost(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, bound Decimal):
  Agreed(entries E return Decided(E.most <= bound, E.least <= bound))
define function AtLeast(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, bound Decimal):
  Agreed(entries E return Decided(E.least >= bound, E.most >= bound))
define function Above(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, bound Decimal):
  Agreed(entries E return Decided(E.least > bound, E.most > bound))
define function Within(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, factor Decimal):
  Agreed(entries E let bound: factor * E.uln return Decided(E.most <= bound, E.least <= bound))
define function NegativeIfTested(entries List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>, counting List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>):
  if exists counting then Says(counting, 'no')
  else if exists ((Latest(entries E where E.earliest <= as_of, Ever)) E where E.word != 'no') then 'missing' else 'pass'

define AgeDay: Coalesce(consent, screening)
define Bilirubin: Counting(total_bilirubin, Recent)
define Creatinine: Counting(creatinine, Recent)
define Inr: Counting(inr, Recent)
define Pregnancy: Counting(pregnancy_test, Recent)
define HcvRna: Counting(hcv_rna, Recent)
define Male: Was(sex, 'male')
define Remission: Was(remission_achieved, 'yes')
define StatedAge: Counting(age, Ever)
define OtherRoute: Either(
  if Remission = 'pass' then 'fail' else Both(Was(remission_achieved, 'no'),
    Either(AtLeast(Counting(induction_cycles, Ever), 2.0), Above(Counting(induction_weeks, Ever), 6.0))),
  Either(AtLeast(Counting(prior_lines, Ever), 2.0),
    Agreed((Counting(prior_hsct, Ever)) E return if E.word = 'none' then 'fail' else 'pass')))
define FirstAnniversary: first_remission_date.earliest + 12 months
define LastAnniversary: first_remission_date.latest + 12 months
define NotPh: Was(ph_positive, 'no')
define NoTkiLeft: if NotPh = 'pass' then 'pass' else Either(Was(t315i, 'yes'), Was(tki_intolerant, 'yes'))
define function IfPh(status String): if status = 'pass' or NotPh = 'fail' then status else Either(NotPh, status)
define function Clearance(aged Decimal, kg Decimal, umol Decimal, male Boolean):
  (140 - aged) * kg * 88.4 / (72 * umol) * (if male then 1.0 else 0.85)
define function ClearanceHolds(results List<Tuple { least Decimal, most Decimal, uln Decimal, word String, earliest Date, latest Date, clock Integer }>):
  Agreed(from results C, (Counting(weight, Recent)) W return Decided(
    Clearance(Coalesce(years between birth_date.earliest and C.latest, First(StatedAge).most), W.least, C.most, Male = 'pass') >= 60,
    Clearance(Coalesce(years between birth_date.latest and C.earliest, First(StatedAge).least), W.most, C.least, Male != 'fail') >= 60))
define PlainBilirubin: Within(Bilirubin, 2.0)
define PlainCreatinine: Within(Creatinine, 1.5)

define IN01: if consent <= as_of then 'pass' else 'missing'
define IN02:
  if birth_date is null then Both(AtLeast(StatedAge, 18.0), AtMost(StatedAge, 65.0))
  else First(({ 1 }) Once let youngest: years between birth_date.latest and AgeDay, oldest: years between birth_date.earliest and AgeDay
    return all Decided(youngest >= 18 and oldest <= 65, oldest >= 18 and youngest <= 65))
define IN03: Was(leukemia_type, 'b_all')
define IN04: if OtherRoute = 'pass' then 'pass' else Readings(first_remission, 'under_12_months',
  Either(OtherRoute, Both(Remission, Decided(first_relapse_date.latest < FirstAnniversary, first_relapse_date.earliest < LastAnniversary))),
  Either(OtherRoute, Both(Remission, Decided(first_relapse_date.latest <= FirstAnniversary, first_relapse_date.earliest <= LastAnniversary))))
define IN05: Is(cd19, 'yes', if screening - 3 months + 3 months < screening then screening - 3 months + 1 day else screening - 3 months)
define IN06: if NoTkiLeft = 'pass' then 'pass' else Readings(tki_failure, 'second_generation',
  IfPh(Either(NoTkiLeft, Was(second_generation_tki_failed, 'yes'))),
  IfPh(Either(NoTkiLeft, AtLeast(Counting(tkis_failed, Ever), 2.0))))
define IN07: AtLeast(Counting(marrow_blasts, Recent), 5.0)
define IN08: AtMost(Counting(ecog, Recent), 1.0)
define IN09: Within(Counting(ast, Recent), 3.0)
define IN10: Within(Counting(alt, Recent), 3.0)
define IN11: if PlainBilirubin = 'pass' then 'pass' else Either(PlainBilirubin,
  Both(Was(gilbert_syndrome, 'yes'), Both(Within(Bilirubin, 3.0), Within(Counting(direct_bilirubin, Recent), 1.5))))
define IN12: if PlainCreatinine = 'pass' then 'pass' else Either(PlainCreatinine, ClearanceHolds(Creatinine))
define IN13: Both(AtMost(Counting(dyspnea_grade, Recent), 1.0), Above(Counting(spo2_room_air, Recent), 91.0))
define IN14: Both(Within(Counting(aptt, Recent), 1.5), Either(AtMost(Inr, 1.5), Within(Inr, 1.5)))
define IN15: Is(fit_for_apheresis, 'yes', Recent)
define IN16: Both(NegativeIfTested(pregnancy_test, Pregnancy),
  if Male = 'pass' then 'pass' else Either(Male, Either(Was(childbearing_potential, 'no'), Says(Pregnancy, 'no'))))
define EX01: Is(active_infection, 'no', Recent)
define EX02: Is(active_cns_leukemia, 'no', Recent)
define EX03: if exists (prior_car_t E where E.word = 'yes' and E.earliest <= as_of) then 'fail' else Was(prior_car_t, 'no')
define EX04: Both(Is(hbsag, 'no', Recent), NegativeIfTested(hbv_dna, Counting(hbv_dna, Recent)))
define EX05: Both(NegativeIfTested(hcv_rna, HcvRna),
  if exists HcvRna then 'pass' else Either('missing', Is(hcv_antibody, 'no', Recent)))
define EX06: Is(ebv_dna, 'no', Recent)
define EX07: Is(cmv_dna, 'no', Recent)
define EX08: Is(other_protocol_barrier, 'no', Recent)
