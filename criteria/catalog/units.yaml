# Other spellings of units. Keys are in lower case without spaces, with u for µ and 10^9 for every way of writing that.
# G/L and T/L keep their capitals: to a hematology lab G/L means 10^9/L, while g/L never does.
G/L: 10^9/L
giga/l: 10^9/L
giga.l-1: 10^9/L
/nl: 10^9/L
k/ul: 10^3/µL
thou/ul: 10^3/µL
10^3/mm3: 10^3/µL
10^3/mm^3: 10^3/µL
thousand/ul: 10^3/µL
thous/ul: 10^3/µL
k/mm3: 10^3/µL
k/cumm: 10^3/µL
10^3/cumm: 10^3/µL
T/L: 10^12/L
tera/l: 10^12/L
tera.l-1: 10^12/L
/pl: 10^12/L
m/ul: 10^6/µL
mil/ul: 10^6/µL
mill/ul: 10^6/µL
million/ul: 10^6/µL
10^6/mm3: 10^6/µL
mill/cumm: 10^6/µL
million/cumm: 10^6/µL
/cumm: /µL
cells/cumm: /µL
cells/ul: /µL
"{cells}/ul": /µL
/mm3: /µL
/mm^3: /µL
cells/mm3: /µL
mcmol/l: µmol/L
micromol/l: µmol/L
au: U
"{index}": index
"{index_val}": index
"{s_co_ratio}": S/CO
"{s/co}": S/CO
"{coi}": COI
units/l: U/L
gm/dl: g/dL
gm/l: g/L
um3: fL
um^3: fL
pg/cell: pg
pg/{cell}: pg
mm/hr: mm/h
mm/hour: mm/h
mm/1h: mm/h
msec: ms
毫秒: ms
ml/min/1.73: mL/min/1.73m²
ml/min/1.73sqm: mL/min/1.73m²
ml/min/{1.73_m2}: mL/min/1.73m²
ml/min/{1.73m2}: mL/min/1.73m²
ml/min/(1.73m2): mL/min/1.73m²
ml/(min·1.73m2): mL/min/1.73m²
ml/(min.1.73m2): mL/min/1.73m²
ml/(min*1.73m2): mL/min/1.73m²
mg/g{creat}: mg/g
mg/gcreat: mg/g
mg/gcr: mg/g
mg/mg{creat}: mg/mg
mg/mmol{creat}: mg/mmol
mg{feu}/l: mg/L FEU
ug{feu}/ml: µg/mL FEU
ug{feu}/l: µg/L FEU
ng{feu}/ml: ng/mL FEU
mgfeu/l: mg/L FEU
ugfeu/ml: µg/mL FEU
ngfeu/ml: ng/mL FEU
mg/l(feu): mg/L FEU
ug/ml(feu): µg/mL FEU
ng/ml(feu): ng/mL FEU
ng{ddu}/ml: ng/mL DDU
ug{ddu}/l: µg/L DDU
mg/l(ddu): mg/L DDU
ng/ml(ddu): ng/mL DDU
g/d: g/24h
g/day: g/24h
g/24hr: g/24h
g/(24.h): g/24h
mg/d: mg/24h
mg/day: mg/24h
mg/24hr: mg/24h
mg/(24.h): mg/24h
sec: s
secs: s
seconds: s
秒: s
percent: "%"
kgs: kg
公斤: kg
千克: kg
lbs: lb
"[lb_av]": lb
厘米: cm
inch: in
inches: in
"[in_i]": in
cp/ml: copies/mL
"{copy}/ml": copies/mL
copy/ml: copies/mL
"{copies}/ml": copies/mL
拷贝/ml: copies/mL
拷贝/毫升: copies/mL
cps/ml: copies/mL
mgs: mg
milligram: mg
milligrams: mg
gm: g
gram: g
grams: g
microgram: µg
micrograms: µg
毫克: mg
mcg: µg
