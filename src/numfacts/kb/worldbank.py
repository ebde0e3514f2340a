"""The World Bank's CSV downloads: a row for each country and indicator, and a column for each year."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from numfacts.errors import InputError
from numfacts.grammar import parse_unit
from numfacts.kb.entry import Entry
from numfacts.readers import OnError, read_rows
from numfacts.schemas.countries import country_names

# The indicators that the `countries` schema has a relation for. Others go by their own name.
_INDICATORS = {
    "AG.LND.TOTL.K2": ("land_area", "km2"),
    "BX.GSR.MRCH.CD": ("goods_exports", "USD"),
    "BX.KLT.DINV.CD.WD": ("fdi", "USD"),
    "EG.ELC.PROD.KH": ("electricity_production", "kWh"),
    "EN.ATM.CO2E.KT": ("co2_emissions", "kilotonne"),
    "EN.POP.DNST": ("population_density", "per km2"),
    "FP.CPI.TOTL.ZG": ("inflation", "percent"),
    "IT.NET.USER.P2": ("internet_users", "percent"),
    "IT.NET.USER.ZS": ("internet_users", "percent"),
    "NY.GDP.MKTP.CD": ("gdp", "USD"),
    "NY.GDP.MKTP.KD.ZG": ("gdp_growth", "percent"),
    "NY.GDP.PCAP.CD": ("gdp_per_capita", "USD"),
    "SL.UEM.TOTL.NE.ZS": ("unemployment", "percent"),
    "SL.UEM.TOTL.ZS": ("unemployment", "percent"),
    "SP.DYN.LE00.IN": ("life_expectancy", "year"),
    "SP.POP.TOTL": ("population", ""),
}
_UNIT_WORDS = {"%": "percent", "US$": "USD", "sq. km": "km2", "(years)": "year", "(kWh)": "kWh", "(hectares)": "ha"}
_COUNTRY = ("Country Name", "Country Code")
_INDICATOR = ("Indicator Name", "Indicator Code", "Series Name", "Series Code")  # DataBank calls it a series.
_YEAR = re.compile(r"(\d{4})(?: \[YR\d{4}\])?")
_NUMBER = re.compile(r"[-+]?\d*\.?\d+(?:[eE][-+]?\d\d?)?")


def is_world_bank(head: str) -> bool:
    """Whether a file that starts like this is a download."""
    header = re.search(r"(?im)^.*country[ _]code.*$", head[:4000])
    return bool(
        header and re.search(r"(?i)(indicator|series)[ _]code", header[0]) and "subject" not in header[0].lower()
    )


def read_world_bank(path: Path, on_error: OnError) -> Iterator[Entry]:
    for row in read_rows(path, _COUNTRY, _INDICATOR, on_error=on_error):
        cells = row.values
        if not (years := {int(found[1]): cell for name, cell in cells.items() if (found := _YEAR.fullmatch(name))}):
            raise InputError(f"{path}: no column is named by a year; download the data with one column a year")
        name, code = (cells.get(f"Indicator {end}") or cells.get(f"Series {end}") or "" for end in ("Name", "Code"))
        relation, written_unit = _INDICATORS.get(code.strip().upper()) or (name or code, _unit_in(name))
        subject, country = ((cells[column] or "").strip() for column in _COUNTRY)
        unit, others = parse_unit(written_unit), {"aliases": _usual_names().get(country.upper())}
        for year, cell in years.items():
            if cell is None or cell.strip() == "..":
                continue
            if subject and relation and _NUMBER.fullmatch(cell.strip()):
                yield Entry(subject=subject, relation=relation, value=float(cell), unit=unit, year=year, others=others)
            else:
                cause = f"{cell[:40]!r} under {year} is not a number like 1234.5"
                on_error(InputError(f"{row.place}: {cause if subject and relation else 'no country or indicator'}"))


def _unit_in(indicator: str) -> str:
    return next((unit for words, unit in _UNIT_WORDS.items() if words in indicator), "")


@cache
def _usual_names() -> dict[str, str | None]:
    """By ISO code, since no text says "Korea, Rep."."""
    from countryinfo import CountryInfo

    countries = CountryInfo.all().values()
    return {c["ISO"]["alpha3"]: country_names().get(c["name"]) for c in countries if c.get("ISO", {}).get("alpha3")}
