"""The countries' names, aliases and demonyms, from the countryinfo library."""

import re
from functools import cache

from numfacts.schemas.names import Names

# The library's names that are out of date, inverted, or listed twice.
_RENAMED = {
    "Antilles néerlandaises": "Netherlands Antilles",
    "Burma": "Myanmar",
    "Czech Republic": "Czechia",
    "East Timor": "Timor-Leste",
    "Federated States of Micronesia": "Micronesia",
    "Holy See (Vatican City State)": "Vatican City",
    "Palestine, State of": "Palestine",
    "Republic of Macedonia": "North Macedonia",
    "Saint Martin (French part)": "Saint Martin",
    "Sint Maarten (Dutch part)": "Sint Maarten",
    "Swaziland": "Eswatini",
    "The Bahamas": "Bahamas",
    "The Gambia": "Gambia",
    "Vatican City State": "Vatican City",
    "Virgin Islands, British": "British Virgin Islands",
    "Virgin Islands, U.S.": "United States Virgin Islands",
}
# Everyday forms that it lacks, and demonyms that it gives to a country's territories as well.
_ADDED = {
    "Argentina": ["Argentine", "Argentinian"],
    "China": ["Chinese", "PRC", "mainland China"],
    "Democratic Republic of the Congo": ["Democratic Republic of Congo", "Zaire"],
    "Dominican Republic": ["Dominican"],
    "Ecuador": ["Ecuadorian"],
    "France": ["French"],
    "Iceland": ["Icelandic"],
    "India": ["Indian"],
    "Kazakhstan": ["Kazakh"],
    "Kosovo": ["Republic of Kosovo", "Kosovar"],
    "Kyrgyzstan": ["Kyrgyz"],
    "Laos": ["Lao PDR", "Lao P.D.R."],
    "Macau": ["Macao", "Macao SAR"],
    "Hong Kong": ["Hong Kong SAR"],
    "Maldives": ["Maldivian"],
    "North Macedonia": ["Macedonia", "FYR Macedonia"],
    "Norway": ["Norwegian"],
    "Philippines": ["Philippine"],
    "Republic of the Congo": ["Republic of Congo"],
    "Saudi Arabia": ["Saudi"],
    "Slovenia": ["Slovenian"],
    "South Korea": ["Korea", "Korean"],
    "Suriname": ["Surinamese"],
    "Tajikistan": ["Tajik"],
    "United Kingdom": ["Britain"],
    "United States": ["American", "America"],
    "Uzbekistan": ["Uzbek"],
}
_ABBREVIATIONS = frozenset(("DRC", "UAE", "UK", "US", "USA"))  # Other codes, such as CAN and PER, are also words.
_LOOKALIKES = (
    *(
        f"{part} {name}"
        for part in ("Latin", "South", "Central", "North", "Native")
        for name in ("America", "American")
    ),
    *("New Mexico", "New Jersey", "New Guinea", "Gulf of Mexico", "Gulf of Guinea", "Indian Ocean", "Northern Ireland"),
    *("South China Sea", "British Columbia", "Inner Mongolia"),
)
_WORDS = frozenset(("Island", "Mann", "Dominique", "Guiana", "Reunion"))


@cache
def country_names() -> Names:
    from countryinfo import CountryInfo

    aliases = {name: list(added) for name, added in _ADDED.items()}
    taken = {alias for added in _ADDED.values() for alias in added} | _WORDS
    for country in CountryInfo.all().values():
        name = _RENAMED.get(country["name"], country["name"])
        spellings = [country["name"], *country.get("altSpellings", ()), *re.split("[,/]", country.get("demonym") or "")]
        known = aliases.setdefault(name, [])
        known += [alias for alias in spellings if alias and alias not in taken and _is_name(alias)]
        if name.startswith("Saint "):
            known.append(name.replace("Saint", "St.", 1))
    return Names(aliases, _LOOKALIKES)


def _is_name(alias: str) -> bool:
    return alias in _ABBREVIATIONS or not (alias.isupper() or alias.startswith(("The ", "the ", " ")))
