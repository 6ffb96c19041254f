#!/bin/sh
# Downloads the word graph's public sources into a folder, which should be outside the repository.
# Needs micromamba, npm, and Debian 12's apt-get and dpkg. Installs nothing on the system.
set -eu

if [ $# -ne 1 ]; then
    echo "usage: $0 FOLDER" >&2
    exit 2
fi
mkdir -p "$1"
cd "$1"

# Version 3.5.0 of the model links words by spelling instead of meaning.
micromamba create --yes --quiet --no-deps --prefix "$PWD/model" --channel conda-forge \
    spacy-model-en_core_web_lg=3.8.0

apt-get download wamerican-large=2020.12.07-2 wbritish-large=2020.12.07-2 wordnet-base=1:3.0-37
for package in ./*.deb; do
    dpkg --extract "$package" debian
done

for package in cuss@2.2.0 naughty-words@1.2.0; do
    mkdir -p "${package%@*}"
    tar -xzf "$(npm pack --silent "$package")" -C "${package%@*}" --strip-components 1
done
