"""A route in a prescriber's words. A form, such as a cream, may imply one, and rules others out."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from criteria.cases.prescribing.scanning import TypedLine, Vocabulary, scan
from criteria.catalog.routes import ROUTES

_LONGEST_ROUTE = 100
_IDLE = (".", "(", ")", "use", "route")


class Way(NamedTuple):
    """What one phrase says of the route."""

    allowed: tuple[str, ...]
    implied: str = ""  # The route if nothing else is said.
    is_form: bool = True
    is_counted: bool = False  # A mass just before it, as in "5 mg tablet", is the strength of one.


def _route(name: str) -> Way:
    return Way((name,), name, is_form=False)


TABLET = Way(("oral", "sublingual"), "oral", is_counted=True)
CAPSULE = Way(("oral", "inhaled"), "oral", is_counted=True)
PUFF = Way(("inhaled", "nasal"), "inhaled")
PATCH = Way(("transdermal",), "transdermal", is_counted=True)
SUPPOSITORY = Way(("rectal", "other"), "rectal", is_counted=True)
SWALLOWED = TABLET._replace(is_counted=False)
INJECTION = Way(("iv", "im", "sc", "intrathecal", "intra_articular", "other"))
VIAL = Way(ROUTES, is_counted=True)

_SIDE = "(?:(?:in|into|to|per) )?(?:the )?(?:each|both|left|right|affected|the)"

ROUTE_WORDS = Vocabulary(
    {
        "oral|orally|po|by mouth|per os|per oral|peroral|enteral|enterally|ng|ngt|nj|peg|nasogastric|口服|内服|经口|"
        "鼻饲|胃管注入|经胃管|经鼻胃管|管饲|嚼服|冲服|吞服": _route("oral"),
        "iv|intravenous|intravenously|ivgtt|ivd|ivdrip|ivp|ivpb|ivi|iv push|iv bolus|静脉|静脉滴注|静脉注射|静脉推注|"
        "intravenous bolus|静脉输注|静脉输液|静脉点滴|静脉泵入|静脉给药|静滴|静注|静推|静点|入壶": _route("iv"),
        "im|intramuscular|intramuscularly|into the muscle|肌注|肌肉注射|肌内注射|肌肉|肌内": _route("im"),
        "sc|sq|s/c|subq|subcut|subcu|subcutaneous|subcutaneously|under the skin|皮下|皮下注射": _route("sc"),
        "sl|s/l|sublingual|sublingually|under the tongue|舌下|舌下含服|舌下含化": _route("sublingual"),
        "topical|topically|top|cutaneous|to the skin|to skin|外用|外涂|外搽|外擦|涂患处|局部外用": _route("topical"),
        "inhaled|inhalation|respiratory|inh|inhale|neb|nebs|nebulized|nebulised|nebulizer|nebuliser|"
        "吸入|雾化|雾化吸入": (_route("inhaled")),
        "nasal|nasally|intranasal|intranasally|喷鼻|滴鼻|鼻喷|鼻用|经鼻": _route("nasal"),
        "ophthalmic|ocular|ou|滴眼|点眼|眼用|涂眼": _route("ophthalmic"),
        "otic|auricular|滴耳|耳用": _route("otic"),
        "intra articular|intra articularly|into the joint|关节腔注射|关节腔内注射|关节内注射|关节腔内|关节腔": (
            _route("intra_articular")
        ),
        "intrathecal|intrathecally|鞘注|鞘内|鞘内注射": _route("intrathecal"),
        "rectal|rectally|pr|per rectum|直肠|直肠给药|纳肛|塞肛|灌肠": _route("rectal"),
        "transdermal|transdermally|透皮|经皮|外贴": _route("transdermal"),
        "vaginal|vaginally|pv|buccal|epidural|intralesional|intravitreal|intradermal|"
        "intraperitoneal|阴道给药|皮内注射": (_route("other")),
        "tablet|tablets|tab|tabs|pill|pills|caplet|caplets|片|片剂|分散片|肠溶片|缓释片|控释片|咀嚼片": TABLET,
        "capsule|capsules|cap|caps|softgel|gel cap|gel caps|胶囊|软胶囊|肠溶胶囊|缓释胶囊": CAPSULE,
        "syrup|elixir|oral solution|oral suspension|口服混悬液|口服液|口服溶液|糖浆|颗粒": Way(("oral",), "oral"),
        "cream|ointment|oint|lotion|gel|shampoo|乳膏|软膏|凝胶|洗剂|搽剂|乳膏剂|软膏剂": Way(
            ("topical", "ophthalmic", "otic", "nasal", "rectal", "transdermal", "other"), "topical"
        ),
        "apply|applied": Way(("topical", "transdermal", "ophthalmic", "otic", "nasal", "rectal", "other"), "topical"),
        "eye drops|eye drop|eye ointment|eye gel|ophthalmic solution|ophthalmic suspension|ophthalmic ointment|"
        "滴眼液|滴眼剂|眼药水|眼膏|眼用凝胶": Way(("ophthalmic",), "ophthalmic"),
        "ear drops|ear drop|滴耳液": Way(("otic",), "otic"),
        "nose drops|nose spray|nasal spray|鼻喷雾剂|鼻喷剂|滴鼻液": Way(("nasal",), "nasal"),
        "inhaler|mdi|dpi|hfa|nebules|respules|accuhaler|diskus|ellipta|evohaler|handihaler|respimat|turbohaler|"
        "turbuhaler|inhalation solution|nebuliser solution|nebulizer solution|"
        "粉雾剂|吸入溶液|雾化吸入溶液|雾化液|吸入剂|吸入气雾剂|粉吸入剂|吸入粉雾剂|"
        "吸入用": Way(("inhaled",), "inhaled"),
        "patch|patches|贴剂|贴片|透皮贴剂": PATCH,
        "suppository|suppositories|supp|栓|栓剂": SUPPOSITORY,
        "enema|灌肠液|灌肠剂": Way(("rectal",), "rectal"),
        "injection|injections|inj|inject|injected|infusion|infusions|infuse|drip|注射|注射液|"
        "注射用|注射剂|针|输注|滴注": INJECTION,
        "acthar gel|acth gel|corticotropin gel": INJECTION,  # This gel is injected, and must not be ignored as topical.
        "vial|vials|ampoule|ampule|pen|syringe|prefilled syringe|autoinjector|sachet|sachets": VIAL,
        "solution|soln|suspension|susp|liquid|drops|spray|powder|foam|溶液|混悬液|气雾剂|喷雾剂|滴剂": Way(ROUTES),
    },
    {
        "(?:(?:via|per|by|through) )?(?:feeding|ng|nj|peg|g|j|nasogastric|gastrostomy)[-\\s]?tube|(?:via|per) "
        "(?:ngt?|peg|tube)": lambda _: _route("oral"),
        "(?:via|by) (?:nebuli[sz]er|inhalation)": lambda _: _route("inhaled"),
        "持续静(?:滴|脉(?:滴注|泵入|输注))": lambda _: _route("iv"),
        # Anywhere but after the dose, these letters are the English word.
        r"(?<=[0-9\s]mg\s)i\.?t": lambda _: _route("intrathecal"),
        # Chinese charts write ih for hypodermic. In English it may mean inhaled.
        r"i\.?h": lambda found: _route("sc") if re.search("[\u4e00-\u9fff]", found.string) else None,
        r"(?:tab(?:let)?)\(s\)": lambda _: TABLET,
        f"{_SIDE} eyes?|[滴点涂][双左右患]眼": lambda _: _route("ophthalmic"),
        f"{_SIDE} ears?": lambda _: _route("otic"),
        f"{_SIDE} nostrils?|per nostril": lambda _: _route("nasal"),
    },
)
# In a line, these are more likely to be something else.
_ONLY_ALONE = {
    "it": "intrathecal",
    "i.t.": "intrathecal",
    "ia": "intra_articular",
    "td": "transdermal",
} | dict.fromkeys(("other", "其他"), "other")


@lru_cache(maxsize=256)
def read_route(text: str) -> str | None:
    """One of `ROUTES`, or None unless every word is understood."""
    if not text or len(text) > _LONGEST_ROUTE:
        return None
    plain = TypedLine(text.replace("_", " ")).plain
    phrases = [each for each in scan(plain, ROUTE_WORDS) if plain[each.start : each.end] not in _IDLE]
    ways = [each.meaning for each in phrases if isinstance(each.meaning, Way)]
    return _ONLY_ALONE.get(plain) or (len(ways) == len(phrases) and route_of(ways)) or None


def route_of(ways: Iterable[Way]) -> str | None:
    """Empty if these do not say which route it is, and None if they conflict."""
    said = list(ways)
    allowed = set(ROUTES).intersection(*(way.allowed for way in said))
    implied = {way.implied for way in said} & allowed
    if not allowed or len(implied) > 1 or (not implied and any(way.implied for way in said)):
        return None
    return min(implied, default="")
