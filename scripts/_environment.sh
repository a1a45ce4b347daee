# Sourced by the other scripts: makes .venv match uv.lock, fetching uv itself if need be.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root"

# uv installs no bytecode, so with this set every start would compile all of Django again.
unset PYTHONDONTWRITEBYTECODE

find_python() {
  local candidate
  for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$candidate" -c 'import sys; print(sys.executable)'
      return
    fi
  done
  echo "FreeCell needs Python 3.11 or newer, and none is on PATH." >&2
  return 1
}

# Moved into place whole, because several scripts may be doing this at once.
install_uv() {
  local draft
  echo "Installing uv into .tools/" >&2
  mkdir -p .tools/bin
  draft=$(mktemp -d .tools/draft.XXXXXX)
  # Debian ships Python without venv's pip, and sometimes the other way round.
  if "$python" -m pip --version >/dev/null 2>&1; then
    PIP_REQUIRE_VIRTUALENV=no PIP_ROOT_USER_ACTION=ignore \
      "$python" -m pip install --quiet --no-user --target "$draft" uv
  elif "$python" -m venv "$draft" >/dev/null 2>&1; then
    "$draft/bin/python" -m pip install --quiet uv
  else
    echo "This Python has neither venv nor pip. Install one of them, or uv, and try again." >&2
    return 1
  fi
  mv "$draft/bin/uv" .tools/bin/uv
  rm -rf "$draft"
}

# Extra arguments go to `uv sync`. Afterwards $uv is the path of uv.
sync_environment() {
  local python
  python=$(find_python)
  uv=$(command -v uv || echo "$root/.tools/bin/uv")
  [ -x "$uv" ] || install_uv
  UV_PROJECT_ENVIRONMENT="$root/.venv" "$uv" sync --quiet --frozen --python "$python" "$@"
  export PATH="$root/.venv/bin:$PATH"
}
