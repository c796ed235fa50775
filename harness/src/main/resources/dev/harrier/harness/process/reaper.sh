# shellcheck shell=sh
# Answers each "VERB ARGUMENT" line with a status. At the end of input, which means that the JVM is
# gone, kills the process groups, removes the folders and runs the commands that it still holds.
# $1 is the start of the environment entry that marks this JVM's descendants.
trap '' HUP INT TERM PIPE
set -f
newline='
'
groups=$newline
folders=$newline
commands=$newline

# Sets $rest to list $1 without item $2.
without() {
  case $1 in
    *"$newline$2$newline"*) rest=${1%%"$newline$2$newline"*}$newline${1#*"$newline$2$newline"} ;;
    *) rest=$1 ;;
  esac
}

remove() {
  [ ! -e "$1" ] || rm -rf -- "$1" || { chmod -R u+rwx "$1" && rm -rf -- "$1"; }
}

# Kills the processes whose environment holds $1, where there is a /proc to tell.
sweep() {
  set +f
  # shellcheck disable=SC2013
  for file in $(grep -lsF -e "$1" /proc/[0-9]*/environ); do
    file=${file#/proc/}
    kill -s KILL "${file%/environ}"
  done
  set -f
}

while IFS= read -r line; do
  argument=${line#* }
  case ${line%% *} in
    own) groups=$groups$argument$newline ;;
    disown) without "$groups" "$argument" && groups=$rest ;;
    keep) folders=$folders$argument$newline ;;
    remove) remove "$argument" && without "$folders" "$argument" && folders=$rest ;;
    defer) commands=$commands$argument$newline ;;
    cancel) without "$commands" "$argument" && commands=$rest ;;
    fifo) mkfifo -- "$argument" ;;
    # BusyBox's kill takes no "--", and only this form of a group's id works in every shell.
    *) kill "-${line%% *}" "$argument" ;;
  esac
  echo $?
done

IFS=$newline
for group in $groups; do
  kill -KILL "-$group"
done
sweep "$1"
# A dying process may still fork or write.
[ "$groups" = "$newline" ] || { sleep 1; sweep "$1"; }
for folder in $folders; do
  remove "$folder"
done
for command in $commands; do
  eval "$command" >/dev/null
done
