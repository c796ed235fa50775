# shellcheck shell=bash disable=SC2034
# What .ci/kubernetes and its parts share. They all run in the repository's root.

cache=$(realpath -m "${HARRIER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/harrier}")
packages=(kubernetes-server=1.34 kubernetes-client=1.34 etcd=3.4 cni-plugins=1.3)
programs=$cache/kubernetes-$(uname -m)-$(sha256sum <<<"${packages[*]}" | cut -c1-12)
image_archive=$cache/kubernetes-images.tar
out=$PWD/scenarios/target/kubernetes
jar=$PWD/scenarios/target/harrier.jar

step() {
  echo "$(date +%T) $*"
}

fail() {
  echo ".ci/kubernetes: $*" >&2
  exit 1
}

# expect WHAT EXPECTED ACTUAL
expect() {
  [[ $3 == "$2" ]] || fail "$1: expected \"$2\", but got \"$3\". See $out"
}

# await SECONDS WHAT COMMAND...   Repeats the command until it succeeds.
await() {
  local limit=$1 what=$2 start=$SECONDS
  shift 2
  until "$@" >"$out/last-wait.log" 2>&1; do
    ((SECONDS - start < limit)) || fail "waited $limit s in vain for $what. See $out"
    sleep 0.5
  done
}

# Guards the scripts that mount over the system's folders.
require_own_namespaces() {
  [[ $$ == 1 ]] || fail "$0 is a part of .ci/kubernetes. Run that."
}
