#!/bin/sh
# Make the peers' own environment: sh benchmarks/peers/install.sh FOLDER
set -eu
folder=${1:?give the folder to install into}
python3 -m venv "$folder"
"$folder/bin/pip" install --quiet --requirement "$(dirname "$0")/requirements.txt"
"$folder/bin/pip" install --quiet --no-deps CQE==2.0.3
# CQE needs this locale, which a small system lacks. Its source is in Debian's `locales`.
mkdir -p "$folder/locales"
localedef --inputfile en_US --charmap UTF-8 "$folder/locales/en_US.UTF-8"
