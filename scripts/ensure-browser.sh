#!/bin/sh
# Installs Chromium where no browser is found and that can be done unasked; otherwise gives the command.
set -eu

[ -n "${PLINGSIDE_BROWSER:-}" ] && exit 0
for browser in chromium google-chrome google-chrome-stable chromium-browser \
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" "/Applications/Chromium.app/Contents/MacOS/Chromium"; do
  command -v "$browser" >/dev/null && exit 0
done

has() { command -v "$1" >/dev/null; }
as_root="sudo "
[ "$(id -u)" = 0 ] && as_root=""

if grep -qs '^ID=ubuntu' /etc/os-release; then
  echo "No browser was found, and Ubuntu's Chromium is a snap, which cannot start the host." >&2
  echo "hint: curl -LO https://dl.google.com/linux/direct/google-chrome-stable_current_amd64.deb && sudo apt-get install ./google-chrome-stable_current_amd64.deb" >&2
  exit 1
elif has apt-get; then install="${as_root}apt-get update && ${as_root}apt-get install -y chromium"
elif has dnf; then install="${as_root}dnf install -y chromium"
elif has pacman; then install="${as_root}pacman -S --noconfirm chromium"
elif has apk; then install="${as_root}apk add chromium"
elif has brew; then install="brew install --cask google-chrome" as_root=""
else
  echo "No browser was found." >&2
  echo "hint: install Chromium or Chrome, and set PLINGSIDE_BROWSER to its path" >&2
  exit 1
fi

if [ -z "$as_root" ] || sudo -n true 2>/dev/null; then
  echo "Installing a browser: $install"
  DEBIAN_FRONTEND=noninteractive sh -c "$install"
else
  echo "No browser was found, and installing one needs your password." >&2
  echo "hint: $install" >&2
  exit 1
fi
